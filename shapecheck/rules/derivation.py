"""Runs a rule's function over its structures, and turns each run into something to prove."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CoroutineType, GeneratorType

from shapecheck import ir
from shapecheck.core.problem import Problem
from shapecheck.core.stops import NotModelled
from shapecheck.core.sums.liberties import ALL, NONE
from shapecheck.rules.choices import Chooser, NoMatch, every_chooser
from shapecheck.rules.declaration import Rule
from shapecheck.rules.match import Match
from shapecheck.rules.misuse import Misuse, as_input_error
from shapecheck.rules.structure import running
from shapecheck.rules.trace import Trace
from shapecheck.rules.values import meaning_of
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover
from shapecheck.smt.quantified import Memory
from shapecheck.smt.solver import OutOfTime
from shapecheck.symbolic.vectors import NeedsConcreteRank


@dataclass(frozen=True)
class Derivation:
    """A structure on which the rule may fire."""

    trace: Trace

    @cached_property
    def problem(self) -> Problem:
        trace = self.trace
        before, after = ([meaning_of(pair[side]) for pair in trace.replacements] for side in (0, 1))
        return Problem(trace.premises, trace.obligations, before, after, trace.run.oracle.refiner)


@dataclass(frozen=True)
class Deriver:
    rule: Rule
    prover: Prover
    llvm: int
    element: ir.ScalarType = ir.F32
    exact_floats: bool = False
    dropped: frozenset[str] = frozenset()
    """Guards that are noted in the trace, but not applied."""
    afterwards: Callable[[Trace], None] = lambda trace: None
    """Runs where the rule's function ends, and may narrow the match further."""
    guards_met: dict[str, None] = field(default_factory=dict, init=False, compare=False)
    """The words of the guards in all runs so far."""
    memory: Memory = field(default_factory=Memory, init=False, compare=False)
    """Of the proof for any rank."""

    def runs(self, rank_limit: int | None) -> Iterator[tuple[Trace, Derivation | None]]:
        """Each run of the rule's function, whether or not it fires. With None, ranks are symbolic."""
        for chooser in every_chooser():
            self.prover.solver.seconds_left()
            trace = self.new_trace(rank_limit, chooser)
            yield trace, self.derive(trace)

    def at_rank(self, rank: int) -> Iterator[Derivation]:
        """Each structure whose highest freely chosen rank is this one."""
        return (fired for trace, fired in self.runs(rank) if fired is not None and trace.rank == rank)

    def new_trace(self, rank_limit: int | None, chooser: Chooser) -> Trace:
        run = new_run(self.prover, self.llvm, liberties=NONE if self.exact_floats else ALL)
        trace = Trace(chooser, rank_limit, run=run, element=self.element)
        if rank_limit is not None:
            trace.is_feasible = lambda facts: not self.prover.given(facts).are_contradictory()
        return trace

    def derive(self, trace: Trace) -> Derivation | None:
        """None where the rule does not fire. The trace then holds what was matched until it gave up."""
        trace.folds = self.rule.folds
        token = running.set(trace)
        try:
            returned = self.rule.function(Match(trace, self.rule.variant_name, self.dropped))
            if returned is not None:
                if isinstance(returned, CoroutineType | GeneratorType):
                    returned.close()
                raise Misuse("a rule returns nothing; it ends with m.replace(old, new)")
            if not trace.replacements:
                return None
            self.afterwards(trace)
        except NoMatch:
            return None
        except (OutOfTime, NotModelled):
            raise
        except (Exception, SystemExit) as error:
            if trace.is_any_rank:
                raise NeedsConcreteRank(f"at a symbolic rank its code stops: {error}") from None
            # Code behind guards that cannot hold never runs in the compiler either.
            if not trace.is_feasible(trace.facts):
                return None
            raise as_input_error(error, self.rule.location, f" (in rule {self.rule.name})") from None
        finally:
            running.reset(token)
            self.guards_met.update(dict.fromkeys(guard.name for guard in trace.guards))
        return Derivation(trace)
