"""A second reading of a message: one act and its slots, all learned from labelled conversations.

The acts and slots are listed in `training/turns/README.md`.
"""
