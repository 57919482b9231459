"""Chooses which test to run on which mutant, so that most are killed at the first or second try."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from tools.mutants.forks import Test
from tools.mutants.memory import Memory, Profile
from tools.mutants.switches import WOULD_FLIP, Switches

_SLOWEST_TEST = 8
_SECONDS_PER_ROUND = 15
"""Of profiling, before the mutants are tried on what it found."""
_FIRST_TRIES = 0.1
"""The seconds for each mutant in a round. A better test may yet be profiled."""


@dataclass
class Campaign:
    keys: Sequence[str]
    """Of all mutants, in the order of their switches."""
    switches: Switches
    memory: Memory
    tests: Sequence[Test]
    patience: float
    """The CPU seconds to spend on one mutant."""
    say: Callable[[str], None]
    killed: set[str] = field(default_factory=set)
    spent: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    _passes: dict[Test, bool] = field(default_factory=dict)

    def run(self, chosen: Sequence[str]) -> None:
        by_name = {test.item.nodeid: test for test in self.tests}
        for key in chosen:
            if killer := by_name.get(self.memory.killers[key] or ""):
                self._try(key, killer)
        while alive := self._open(chosen):
            if not self._profile_more(max(self.memory.first_seen[key] for key in alive)):
                break
            for key in alive:
                self._attack(key, self.spent[key] + _FIRST_TRIES)
            self.say(f"{len(self.killed)} of {len(chosen)} killed")
        for key in self._open(chosen):
            self._attack(key, self.patience)

    def _open(self, chosen: Sequence[str]) -> list[str]:
        return [key for key in chosen if key not in self.killed]

    def untried(self, key: str) -> list[Test]:
        return [test for test in self.candidates(key) if (key, test.name) not in self.memory.spared]

    def candidates(self, key: str) -> list[Test]:
        """The tests in which the mutant would change a value. A test that says the opposite of the
        condition, and of few others, is likeliest to kill it."""

        def promise(test: Test) -> tuple[int, float]:
            profile = self.memory.profiles[test.name]
            flipped = sum(effect == WOULD_FLIP for effect in profile.effects.values())
            return -profile.effects[key], profile.seconds * (1 + flipped)

        profiled = (test for test in self.tests if test.name in self.memory.profiles)
        return sorted(
            (test for test in profiled if key in self.memory.profiles[test.name].effects), key=promise
        )

    def _attack(self, key: str, until: float) -> None:
        for test in self.untried(key):
            if key in self.killed or self.spent[key] >= until:
                return
            self._try(key, test)

    def _try(self, key: str, test: Test) -> None:
        known = self.memory.profiles.get(test.name)
        limit = 2 + 4 * (known.seconds if known else _SLOWEST_TEST)
        outcome, seconds = test.run(partial(setattr, self.switches, "active", self.keys.index(key)), limit)
        self.spent[key] += seconds
        if outcome != "failed":
            self.memory.note_spared(key, test.name)
        elif self._passes_as_it_is(test):
            self.killed.add(key)
            self.memory.note_kill(key, test.item.nodeid)

    def _profile_more(self, since: float) -> bool:
        """New tests first, then those that last ran before one of the open mutants was there."""
        profiles = self.memory.profiles
        due = [test for test in self.tests if test.name not in profiles]
        due += [test for test in self.tests if test.name in profiles and profiles[test.name].taken < since]
        due, seconds = [test for test in due if test not in self._passes], 0.0
        for test in due:
            self._passes_as_it_is(test)
            seconds += profiles[test.name].seconds if test.name in profiles else 0
            if seconds > _SECONDS_PER_ROUND:
                break
        return bool(due)

    def _passes_as_it_is(self, test: Test) -> bool:
        """Asked once in each run, so that a broken test kills nothing. It also renews the profile."""
        if test not in self._passes:
            effects = self.switches.effects
            effects[:] = bytes(len(effects))
            outcome, seconds = test.run(lambda: None, _SLOWEST_TEST)
            self._passes[test] = outcome == "passed"
            found = {
                key: effect for key, effect in zip(self.keys, effects[:]) if effect and outcome == "passed"
            }
            if outcome == "failed":
                self.say(f"fails with no mutant: {test.item.nodeid}")
            else:
                self.memory.note_profile(test.name, Profile(time.time(), seconds, found))
        return self._passes[test]
