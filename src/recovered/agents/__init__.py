"""Language-model agents. They may improve what code computed, and can never falsify it."""

from recovered.agents.profile_file import FileProfiles
from recovered.agents.profiles import ProfileStore
from recovered.agents.roster import Agent, UnknownProfileError, agent_named
from recovered.agents.settings import ModelSettings

__all__ = [
    "Agent",
    "FileProfiles",
    "ModelSettings",
    "ProfileStore",
    "UnknownProfileError",
    "agent_named",
]
