"""Where runs are kept, for how long, and how many may run or wait."""

from pathlib import Path
from typing import Self

from pydantic import AliasChoices, Field, SecretStr, field_validator
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from recovered.contract.settings import Settings
from recovered.engine.agents import ModelSettings
from recovered.errors import InputError

_URL_ADVICE = "give postgresql://user:password@host/name or sqlite:///path/to/file"


def _supported(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError(_URL_ADVICE) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return _sqlite(Path(url.database))
    raise ValueError(_URL_ADVICE)


def _sqlite(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def uses_model() -> bool:
    return ModelSettings.load().model is not None


class StorageSettings(Settings):
    database_url: SecretStr | None = None
    step_data: bool = Field(
        default=True,
        validation_alias=AliasChoices("REASONING_DB_STEP_DATA", "DB_STEP_DATA_ENABLED"),
    )
    retention_days: float | None = Field(default=None, gt=0, le=36_500)
    max_queued: int = Field(default=1000, ge=0)
    concurrency: int | None = Field(default=None, ge=1, le=256)
    takeover_seconds: float = Field(default=10, ge=1, le=3600)

    @field_validator("database_url")
    @classmethod
    def _is_supported(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            _supported(url.get_secret_value())
        return url

    def at(self, home: Path | str | None, database_url: str | None) -> Self:
        """With either, the environment's folder and database are both passed over."""
        if not (home or database_url):
            return self
        try:
            url = self._is_supported(SecretStr(database_url or "")) or None
        except ValueError as error:
            raise InputError(f"That database_url is not valid: {error}.") from None
        return self.model_copy(update={"home": Path(home or self.home), "database_url": url})

    @property
    def runs_at_once(self) -> int:
        """Of direct calls. Those that wait on no model only take turns at one core."""
        return self.concurrency or (8 if uses_model() else 4)

    @property
    def url(self) -> URL:
        if self.database_url:
            return _supported(self.database_url.get_secret_value())
        return _sqlite(self.home / "recovered.db")
