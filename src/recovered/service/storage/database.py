"""One SQLite file or PostgreSQL database: connections, transactions and first use."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from recovered.service.storage.errors import ErasedError, StorageError
from recovered.service.storage.schema import migrate
from recovered.service.storage.tables import SCHEMAS

WAIT_SECONDS = 15
_ADVISORY_LOCK = 0x5245434F  # "RECO"


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def _engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "postgresql":
        timeout = {} if "connect_timeout" in url.query else {"connect_timeout": 5}
        return sa.create_engine(
            url, hide_parameters=True, pool_size=10, pool_pre_ping=True, connect_args=timeout
        )
    engine = sa.create_engine(
        url,
        hide_parameters=True,
        pool_size=10,
        max_overflow=-1,
        pool_use_lifo=True,  # A connection's page cache is emptied by any other's write.
        connect_args={"timeout": WAIT_SECONDS, "isolation_level": "IMMEDIATE"},
        execution_options={"schema_translate_map": dict.fromkeys(SCHEMAS)},
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


@contextmanager
def storage_errors(also: type[Exception] = OSError) -> Iterator[None]:
    """A driver's message may quote the row that it refused, so only its type is passed on."""
    try:
        yield
    except IntegrityError:
        raise ErasedError("The run was erased meanwhile.") from None
    except (SQLAlchemyError, sqlite3.Error, OSError, also) as error:
        cause = type(getattr(error, "orig", error)).__name__
        raise StorageError(
            f"The database is not available ({cause}); check RECOVERED_DATABASE_URL or the data "
            "folder, and try again."
        ) from None


class Database:
    """Created and migrated on first use, so that a server can start while it is down."""

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.engine = _engine(url)
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self._ready = False
        self._writer = threading.Lock()

    def close(self) -> None:
        self.engine.dispose()

    def prepare(self) -> None:
        """Safe when several processes start at once."""
        if self._ready:
            return
        with storage_errors():
            if self.file:
                self._prepare_file(self.file)
            else:
                with self._transaction(alone=True) as connection:
                    migrate(connection)
        self._ready = True

    def _prepare_file(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{file}.lock", timeout=10 * WAIT_SECONDS, mode=0o600):
            if not file.exists():
                file.touch(mode=0o600)  # SQLite gives its side files the same mode.
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # With foreign keys on, a migration that rebuilds a table deletes its child rows.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.detach()
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                migrate(connection)
                connection.commit()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite's own wait for the write lock is a sleep and a retry, which starves threads."""
        if not self._writer.acquire(timeout=WAIT_SECONDS):
            raise TimeoutError
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def _transaction(self, alone: bool) -> Iterator[sa.Connection]:
        turn = self._turn_to_write() if self.file else nullcontext()
        with turn, self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection

    @contextmanager
    def writing(self, alone: bool = False) -> Iterator[sa.Connection]:
        """One transaction. Those that are `alone` never overlap, in any process."""
        self.prepare()
        with storage_errors(), self._transaction(alone) as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        self.prepare()
        with storage_errors(), self.engine.connect() as connection:
            yield connection

    def scrub(self) -> None:
        """Leave no byte of a deleted row in SQLite's files.

        `secure_delete` clears a row where it lies, but not the copies left behind when a page
        was split, nor older pages in the write-ahead log.
        """
        if self.file is None:
            return
        with storage_errors(), self._turn_to_write(), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            for _ in range(3):
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]:
                    return
        raise StorageError(
            "The rows are deleted, but another program is reading the database and so holds a "
            "copy in its log; close that program and erase again."
        )
