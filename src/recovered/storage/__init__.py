"""The audit trail, and runs that outlive the process that began them."""

import logging

from recovered.storage.profiles import open_profiles
from recovered.storage.settings import StorageSettings
from recovered.storage.store import Store

# Without a handler Python prints warnings and tracebacks itself, and a command must stay quiet.
logging.getLogger("recovered.service").addHandler(logging.NullHandler())

__all__ = ["StorageSettings", "Store", "open_profiles"]
