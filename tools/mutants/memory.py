"""What earlier runs found out. It chooses which tests to try, and never counts as a kill."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

FILE_NAME = "mutants-1.sqlite3"

_TABLES = """
CREATE TABLE IF NOT EXISTS mutants (key TEXT PRIMARY KEY, first_seen REAL, killer TEXT);
CREATE TABLE IF NOT EXISTS profiles (test TEXT PRIMARY KEY, taken REAL, seconds REAL, effects TEXT);
CREATE TABLE IF NOT EXISTS spared (key TEXT, test TEXT, PRIMARY KEY (key, test));
"""


@dataclass(frozen=True)
class Profile:
    """One run of a test with no mutant."""

    taken: float
    seconds: float
    effects: dict[str, int]
    """By the mutants' keys. Empty if the test is too slow."""


class Memory:
    def __init__(self, folder: Path, keys: Iterable[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(folder / FILE_NAME, timeout=60)
        self._database.executescript(f"PRAGMA synchronous = OFF; {_TABLES}")
        with self._database as database:
            rows = [(key, time.time()) for key in keys]
            database.executemany("INSERT OR IGNORE INTO mutants VALUES (?, ?, NULL)", rows)
        self.first_seen: dict[str, float] = dict(database.execute("SELECT key, first_seen FROM mutants"))
        self.killers: dict[str, str | None] = dict(database.execute("SELECT key, killer FROM mutants"))
        self.spared: set[tuple[str, str]] = set(database.execute("SELECT * FROM spared"))
        self.profiles = {
            test: Profile(taken, seconds, json.loads(effects))
            for test, taken, seconds, effects in database.execute("SELECT * FROM profiles")
        }

    def _write(self, statement: str, *values: object) -> None:
        with self._database as database:
            database.execute(statement, values)

    def note_profile(self, test: str, profile: Profile) -> None:
        self.profiles[test] = profile
        row = (test, profile.taken, profile.seconds, json.dumps(profile.effects))
        self._write("REPLACE INTO profiles VALUES (?, ?, ?, ?)", *row)

    def note_kill(self, key: str, test: str) -> None:
        self.killers[key] = test
        self._write("UPDATE mutants SET killer = ? WHERE key = ?", test, key)

    def note_spared(self, key: str, test: str) -> None:
        self.spared.add((key, test))
        self._write("REPLACE INTO spared VALUES (?, ?)", key, test)
