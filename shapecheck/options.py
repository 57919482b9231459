"""What a user can set about a check."""

from __future__ import annotations

from dataclasses import dataclass

OLDEST_LLVM = 16
DEFAULT_LLVM = 22
NEWEST_LLVM = 24
DEFAULT_MAX_RANK = 4


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is a flag of the command line, or is set by one subcommand."""

    llvm: int = DEFAULT_LLVM
    """The release whose verifier and meanings apply."""
    is_llvm_assumed: bool = False
    """Whether nobody named that release, so that it must not decide how a literal is read."""
    timeout: float = 300.0
    """Wall-clock seconds for one rule or function: a backstop behind the solver's resource budget."""
    max_rank: int | None = None
    """Where enumeration stops. None is the rule's own limit, else `DEFAULT_MAX_RANK`."""
    any_rank: bool = True
    """Try the query over symbolic rank before enumerating."""
    each_check: bool = False
    """For a refuted rule, go on to look for a counterexample to each of the other checks."""
    list_guards: bool = False
    """Fill `Result.guards`."""
    simplify: bool = True
    """Remove divisions and split by axis before solving. Off only as a baseline for measurements."""
    exact_floats: bool = False
    """Withhold the liberties of float reductions: reordering, padding with 0.0 and fusing multiply-add."""
    assume: tuple[str, ...] = ()
    """Conditions on the sizes, the integer arguments and vscale, such as `x_0 <= 4`."""
    assume_finite: bool = False
    """That no float input is infinite or not a number."""
    cache: str | None = None
    """The folder in which results are remembered."""
    keep_conditions: bool = False
    """Fill `Result.conditions`."""
    keep_changes: bool = False
    """Put the lines in which two functions differ into `Result.extra`, under `changes`."""

    @property
    def stated_llvm(self) -> int | None:
        return None if self.is_llvm_assumed else self.llvm
