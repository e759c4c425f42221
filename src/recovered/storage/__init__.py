"""The audit trail, and runs that outlive the process that began them."""

from recovered.storage.profiles import open_profiles
from recovered.storage.settings import StorageSettings
from recovered.storage.store import Store

__all__ = ["StorageSettings", "Store", "open_profiles"]
