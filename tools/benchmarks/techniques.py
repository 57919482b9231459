"""What a proof for any rank and the simplifier save, by switching each off."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from statistics import median

from shapecheck.check.function_pair import check_pair
from shapecheck.mlir.reader import read_text
from shapecheck.options import DEFAULT_MAX_RANK, Options
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import prove_rule
from tools.benchmarks.measuring import Bench, Row
from tools.benchmarks.programs import expand_of_collapse, pack_of_unpack

RANKS = range(1, 9)
REPEATS = 3


def by_rank(measure: Callable[[int], float | None], limit: float) -> list[str]:
    """From rank 4 on, stops at the first that gets no proof in time."""
    cells: list[str] = []
    for rank in RANKS:
        seconds = measure(rank)
        cells.append(
            f"> {limit:g}" if seconds is None else f"{seconds:.3f}" if seconds < 1 else f"{seconds:.1f}"
        )
        if seconds is None and rank >= DEFAULT_MAX_RANK:
            break
    return cells + [""] * (len(RANKS) - len(cells))


def ranks(bench: Bench) -> Iterator[Row]:
    limit = bench.limit
    yield "seconds to prove", *(f"to rank {rank}" for rank in RANKS), "any rank"
    for rule in load_rules(patterns=["push-unpack-through-pad", "infer-pack-shape", "insert-pad-into-fill"]):

        def enumerated(rank: int) -> float | None:
            result = prove_rule(rule, Options(any_rank=False, max_rank=rank, timeout=limit))  # noqa: B023
            return result.seconds if result.verdict == "proved" else None

        cells = by_rank(enumerated, limit)
        general = prove_rule(rule, Options())
        yield f"`{rule.name}`", *cells, f"{general.seconds:.2f}" if general.ranks == "any" else "no proof"


def simplifier(bench: Bench) -> Iterator[Row]:
    limit = bench.limit
    yield "seconds to prove", *(f"rank {rank}" for rank in RANKS)
    for title, program in (("dynamic tiles", pack_of_unpack), ("dynamic reshapes", expand_of_collapse)):
        for simplify in (True, False):

            def checked(rank: int) -> float | None:
                (before,), (after,) = map(read_text, program(rank))  # noqa: B023
                runs = []
                for _ in range(REPEATS if simplify else 1):  # noqa: B023
                    runs.append(check_pair(before, after, Options(simplify=simplify, timeout=limit)))  # noqa: B023
                return median(each.seconds for each in runs) if runs[0].verdict == "proved" else None

            yield f"{title}, simplifier {'on' if simplify else 'off'}", *by_rank(checked, limit)
