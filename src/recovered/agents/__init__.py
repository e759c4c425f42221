"""Language-model agents. They may improve what code computed, and can never falsify it."""

from recovered.agents.briefing import Briefing
from recovered.agents.desk import Desk
from recovered.agents.draft import Draft
from recovered.agents.profile_file import FileProfiles
from recovered.agents.profiles import ProfileStore
from recovered.agents.roster import Agent, UnknownProfileError, agent_named
from recovered.agents.session import Session
from recovered.agents.settings import ModelSettings

__all__ = [
    "Agent",
    "Briefing",
    "Desk",
    "Draft",
    "FileProfiles",
    "ModelSettings",
    "ProfileStore",
    "Session",
    "UnknownProfileError",
    "agent_named",
]
