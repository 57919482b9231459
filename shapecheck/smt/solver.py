"""Quantifier-free queries, on a budget that does not depend on the machine's load."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from shapecheck.smt.backend import Backend
from shapecheck.smt.easy import Answer as Answer
from shapecheck.smt.easy import EasySolver
from shapecheck.smt.library import Context, Pointer, z3
from shapecheck.smt.model import Model
from shapecheck.smt.translation import Translator
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.lemmas import definition, multiples
from shapecheck.symbolic.monotonicity import EarlierLemmas, Monotonicity
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

# In Z3's own count of work. A million is roughly a third of a second.
QUICK_BUDGET = 1_000_000
FULL_BUDGET = 30_000_000
_SCRATCH_BUDGET = QUICK_BUDGET // 40
_MOST_SECONDS_A_UNIT = 5e-6
"""Of a budget, in linear arithmetic: fifteen times the usual."""
_MAX_ROUNDS = 15
_ROUNDS_OF_A_GLANCE = 2
_SHARE_OF_A_ROUND = 4
_MAX_SCRATCH_TERMS = 20_000


def z3_version() -> str:
    return str(z3.get_full_version().decode())


class OutOfTime(Exception):
    """The wall-clock backstop was reached."""


_spare_contexts: list[Context] = []


def prepare_context() -> None:
    """For the next solver to take. Made before a fork, it is as new in each child, and costs them less."""
    if not _spare_contexts:
        _spare_contexts.append(Context())


class Solver:
    """One Z3 context. Its answers depend only on the queries that it has been given, in order."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self._easy = EasySolver()
        self._conflicts: dict[Term, list[list[Term]]] = {}
        """For a formula, sets of others that contradict it."""
        self.earlier_lemmas: EarlierLemmas | None = None
        """Worth keeping where queries recur, as a rule's do."""

    @cached_property
    def context(self) -> Context:
        return _spare_contexts.pop() if _spare_contexts else Context()

    @cached_property
    def translators(self) -> dict[bool, Translator]:
        return {linearize: Translator(self.context, linearize) for linearize in (False, True)}

    @cached_property
    def _stack(self) -> Backend:
        """Setting up one of Z3's solvers costs more than a small query, so those take turns on this one."""
        return Backend(self.context)

    def with_own_context(self) -> Solver:
        """For a check that is sure to need a model, and so gains nothing from the shared context."""
        _ = self.context
        return self

    def close(self) -> None:
        """A context takes 17 MB, which Python's collector of cycles does not know and is slow to free."""
        for name in ("translators", "_stack"):
            vars(self).pop(name, None)
        if context := vars(self).pop("context", None):
            context.close()

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def answer(self, formulas: Sequence[Term], budget: int) -> Answer:
        """With multiplication uninterpreted. Until a query needs more, a context of its own is spared."""
        if "context" not in vars(self):
            self.seconds_left()
            if (answer := self._easy.answer(formulas)) != "unknown":
                return answer
            if (answer := _scratch().on_stack(formulas, (), _SCRATCH_BUDGET)[0]) != "unknown":
                return answer
        *facts, denial = formulas
        if not any(each.nonlinear for each in formulas):
            return self.on_stack(formulas, (), budget)[0]
        # The same goal comes up in structure after structure, among other facts that it did not need.
        conflicts = self._conflicts.setdefault(denial, [])
        if any(map(frozenset(facts).issuperset, conflicts)):
            return "unsat"
        answer, needed = self.on_stack([denial], facts, budget)
        if answer == "unsat":
            conflicts.append(needed)
        return answer

    def on_stack(
        self, formulas: Sequence[Term], assumptions: Sequence[Term], budget: int
    ) -> tuple[Answer, list[Term]]:
        """With `unsat`, also the assumptions that were needed."""
        # It is put back only after an answer, so nothing is built on a search that was cut short.
        stack = self._stack
        del self._stack
        stack.push()
        query = Query(self, True, True, stack)
        query.add(formulas)
        answer = query.check(assumptions, budget)
        # not mutated: it only saves time
        needed = query.core(assumptions) if answer == "unsat" and assumptions else []
        if answer != "unknown":
            stack.pop()
            self._stack = stack
        return answer, needed

    def query(self, formulas: Iterable[Term], *, linearize: bool = False, hints: bool = True) -> Query:
        query = Query(self, linearize, hints, Backend(self.context))
        query.add(formulas)
        return query

    def small_query(self, formulas: Iterable[Term]) -> Query:
        """Only for finding models, since `unsat` means no more than that none has small factors."""
        query = _SmallQuery(self)
        query.add(formulas)
        return query


@cache
def _process_solver() -> Solver:
    return Solver(math.inf)


def _scratch() -> Solver:
    """Serves all checks of a process, since making a context costs more than most of them do.

    It gives no models, and only answers that took a small part of the budget. Those are facts, and the
    same whatever it was asked earlier.
    """
    solver = _process_solver()
    if solver.translators[True].size > _MAX_SCRATCH_TERMS or solver.context.errors:
        solver.close()
    return solver.with_own_context()


class Query:
    """Formulas that may be added to, and checked under further ones."""

    def __init__(self, solver: Solver, linearize: bool, hints: bool, backend: Backend) -> None:
        self._solver = solver
        self._translate = solver.translators[linearize]
        self._linearize, self._hints = linearize, hints
        self._monotonicity = Monotonicity()
        self._backend = backend
        self._seen: dict[Term, None] = {}
        self._selectors: dict[Term, Pointer] = {}
        self._asserted: set[Term] = set()

    def add(self, formulas: Iterable[Term]) -> None:
        listed = list(formulas)
        self._introduce(listed)
        self._assert(listed)

    def _assert(self, formulas: Iterable[Term]) -> None:
        for formula in formulas:
            if formula is not t.TRUE and formula not in self._asserted:
                self._asserted.add(formula)
                self._backend.add(self._translate(formula))

    def _introduce(self, formulas: Sequence[Term]) -> None:
        """Asserts what is known of the subterms that are new."""
        nonlinear = False
        while fresh := postorder(formulas, self._seen.__contains__):
            self._seen.update(dict.fromkeys(fresh))
            nonlinear = nonlinear or any(term.kind is Kind.PRODUCT for term in fresh)
            self._monotonicity.meet(fresh if self._hints else ())
            formulas = self._definitions(fresh)
            self._assert(formulas)
        if nonlinear and not self._linearize:
            self._assert(self._monotonicity.lemmas())

    def _definitions(self, terms: Sequence[Term]) -> list[Term]:
        return [definition(term) for term in terms if term.kind in (Kind.CALL, Kind.DIV)]

    def check(self, assumptions: Sequence[Term] = (), budget: int = FULL_BUDGET) -> Answer:
        self._introduce(assumptions)
        if self._linearize and not self._monotonicity.is_empty:
            if (answer := self._solve_with_few_lemmas(assumptions, budget // _SHARE_OF_A_ROUND)) != "unknown":
                return answer
            self._assert(self._monotonicity.lemmas())
        return self._solve(assumptions, budget)

    def glance(self, assumptions: Sequence[Term], budget: int) -> Answer:
        """With only the first few lemmas on products. The query keeps them for a later `check`."""
        self._introduce(assumptions)
        return self._solve_with_few_lemmas(assumptions, budget // _SHARE_OF_A_ROUND, _ROUNDS_OF_A_GLANCE)

    def _solve_with_few_lemmas(
        self, assumptions: Sequence[Term], budget: int, rounds: int = _MAX_ROUNDS
    ) -> Answer:
        """A proof needs a handful of the hundreds that there are, so each waits until a model breaks it."""
        answer = self._solve(assumptions, budget)
        for number in range(rounds):
            if answer != "sat" or self._monotonicity.is_empty:
                return answer
            if not (broken := self._monotonicity.broken(self.model().as_solved, 3 + number)):
                return answer
            self._assert(broken)
            if earlier := self._solver.earlier_lemmas:
                self._assert(() if number else earlier.about(self._seen))
                earlier.add(broken)
            answer = self._solve(assumptions, budget)
        return "unknown" if answer == "sat" else answer

    def _solve(self, assumptions: Sequence[Term], budget: int) -> Answer:
        selectors = list(map(self._selector, assumptions))
        answer = self._backend.check(selectors, budget, self._milliseconds(budget))
        if answer == "unknown":
            # A query cut short by the clock must not steer what follows.
            self._solver.seconds_left()
        return answer

    def _milliseconds(self, budget: int) -> int:
        """0 for no timer, which is a thread, where the budget of a linear query is sure to run out first."""
        seconds = min(self._solver.seconds_left(), 1e6)
        return 0 if self._linearize and seconds > budget * _MOST_SECONDS_A_UNIT else int(seconds * 1000) + 1

    def _selector(self, term: Term) -> Pointer:
        """Z3 would make a new one for an assumption at each check, and take in the formula again."""
        if term not in self._selectors:
            is_literal = (term.args[0] if term.kind is Kind.NOT else term).kind is Kind.VARIABLE
            selector = term if is_literal else t.variable(f"assumption {len(self._selectors)}", boolean=True)
            self._assert([t.implies(selector, term)])
            self._selectors[term] = self._translate(selector)
        return self._selectors[term]

    def core(self, assumptions: Sequence[Term]) -> list[Term]:
        """After `unsat`, the assumptions that were needed."""
        needed = self._backend.core()
        return [term for term in assumptions if self._selector(term) in needed]

    def model(self) -> Model:
        return Model(self._backend.model(), self._translate)

    def smtlib(self) -> str:
        return f"(set-logic QF_UFNIA)\n{self._backend.smtlib()}"


class _SmallQuery(Query):
    """Keeps one factor of each product small and lists its multiples. What remains is linear, and exact."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver, linearize=True, hints=False, backend=Backend(solver.context))
        self._small: set[Term] = set()

    def _definitions(self, terms: Sequence[Term]) -> list[Term]:
        products = [term for term in terms if term.kind is Kind.PRODUCT]
        uses = Counter(factor for product in products for factor in product.args)
        tables = []
        for product in products:
            factor = max(
                product.args, key=lambda each: (each in self._small, each.kind is not Kind.DIV, uses[each])
            )
            self._small.add(factor)
            tables.append(multiples(product, factor))
        return [*super()._definitions(terms), *tables]
