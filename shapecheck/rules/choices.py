"""Runs a function once for each way of making the choices that it asks for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from shapecheck.rules.misuse import Misuse

Option = TypeVar("Option")


class NoMatch(BaseException):
    """The pattern cannot apply to this structure. Not an `Exception`, so that no rule catches it."""


class Chooser:
    """Repeats the choices that it is given, then takes each first option, or with `random` any."""

    def __init__(self, given: Sequence[tuple[int, int]] = (), random: Random | None = None) -> None:
        self._given = given
        self._random = random
        self.made: list[tuple[int, int]] = []
        """For each choice, the number of the option taken and how many there were."""

    def choose(self, options: Sequence[Option]) -> Option:
        if not options and len(self.made) >= len(self._given):
            raise NoMatch
        if len(self.made) < len(self._given):
            number, count = self._given[len(self.made)]
            if count != len(options):
                raise Misuse("the rule matched something else when run again; it must keep no state")
        else:
            number = self._random.randrange(len(options)) if self._random else 0
        self.made.append((number, len(options)))
        return options[number]


def every_chooser() -> Iterator[Chooser]:
    """Depth first. Each must have been used before the next is asked for."""
    given: list[tuple[int, int]] = []
    while True:
        chooser = Chooser(given)
        yield chooser
        given = list(chooser.made)
        while given and given[-1][0] + 1 == given[-1][1]:
            given.pop()
        if not given:
            return
        given[-1] = (given[-1][0] + 1, given[-1][1])
