"""People's and clinicians' keys, and the browser sessions that keys open. Only hashes are kept."""

import secrets
from datetime import timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, exists, select

from recovered.service.storage.database import Database
from recovered.service.storage.errors import NotFoundError
from recovered.service.storage.sql import checked_id, hashed, now, older, rows
from recovered.service.storage.tables import keys, sessions
from recovered.service.storage.views import Key, KeyRole, NewKey

SESSION_SECONDS = 12 * 3600
_ANY_KEY = select(exists().select_from(keys))
_KEYS = select(
    keys.c.holder.label("id"), *keys.c["key_id", "role", "created_at", "revoked_at"]
).where(keys.c.holder.is_not(None))


def _too_old() -> ColumnElement[bool]:
    return older(sessions, timedelta(seconds=SESSION_SECONDS))


def erase_keys_of(connection: Connection, user_id: str) -> bool:
    """A blank row stays, so that erasing the last person does not open the service to all."""
    theirs = keys.update().filter_by(role="person", holder=user_id)
    blanked = theirs.values(holder=None, key_hash=None, revoked_at=now()).returning(keys.c.key_id)
    ended = connection.scalars(blanked).all()
    connection.execute(sessions.delete().where(sessions.c.key_id.in_(ended)))
    return bool(ended)


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_use = False

    def in_use(self) -> bool:
        """Whether a key was ever made. From then on, everyone needs one."""
        if not self._in_use:
            with self._database.reading() as connection:
                self._in_use = bool(connection.scalar(_ANY_KEY))
        return self._in_use

    def add(self, role: KeyRole, holder: str) -> NewKey:
        key_id, key = str(uuid4()), f"rk_{secrets.token_urlsafe(32)}"
        row = {"key_id": key_id, "role": role, "holder": holder, "key_hash": hashed(key)}
        with self._database.writing() as connection:
            connection.execute(keys.insert(), {**row, "created_at": now()})
        return NewKey(key_id=key_id, key=key, role=role, id=holder)

    def where(self, *conditions: ColumnElement[bool]) -> list[Key]:
        """Newest first."""
        query = _KEYS.where(*conditions).order_by(keys.c.created_at.desc())
        with self._database.reading() as connection:
            return [Key.model_validate(row) for row in rows(connection, query)]

    def find(self, key: str) -> Key | None:
        """It may have been revoked."""
        return next(iter(self.where(keys.c.key_hash == hashed(key))), None)

    def revoke(self, key_id: str) -> Key:
        try:
            [key] = self.where(keys.c.key_id == checked_id(key_id))
        except (NotFoundError, ValueError):
            raise NotFoundError("There is no key with that keyId; list the keys.") from None
        ended = key.revoked_at or now()
        with self._database.writing() as connection:
            connection.execute(keys.update().filter_by(key_id=key.key_id).values(revoked_at=ended))
            connection.execute(sessions.delete().filter_by(key_id=key.key_id))
        return key.model_copy(update={"revoked_at": ended})

    def open_session(self, key: Key | None, admin_key: str | None = None) -> str:
        """The admin's session is hashed with that key, so that changing the key ends it."""
        token = secrets.token_urlsafe(32)
        row = {"token_hash": hashed(token, admin_key), "key_id": key and key.key_id}
        with self._database.writing() as connection:
            connection.execute(sessions.delete().where(_too_old()))
            connection.execute(sessions.insert(), {**row, "created_at": now()})
        return token

    def key_of_session(self, token: str) -> Key | None:
        live = select(sessions.c.key_id).filter_by(token_hash=hashed(token, None))
        found = self.where(keys.c.key_id.in_(live.where(~_too_old())), keys.c.revoked_at.is_(None))
        return next(iter(found), None)

    def is_admins_session(self, token: str, admin_key: str) -> bool:
        live = exists().where(sessions.c.token_hash == hashed(token, admin_key), ~_too_old())
        with self._database.reading() as connection:
            return bool(connection.scalar(select(live)))

    def end_session(self, token: str, admin_key: str | None) -> None:
        either = sessions.c.token_hash.in_([hashed(token, None), hashed(token, admin_key)])
        with self._database.writing() as connection:
            connection.execute(sessions.delete().where(either))
