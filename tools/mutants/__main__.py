"""Lists the conditions that no test holds in place: `python -m tools.mutants [PATH ...]`."""

from __future__ import annotations

import argparse
import gc
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import Phase, settings

from tools.mutants.campaign import Campaign
from tools.mutants.forks import Test
from tools.mutants.memory import Memory
from tools.mutants.sites import Mutant, find_mutants
from tools.mutants.sources import trusted_sources
from tools.mutants.switches import install

ROOT = Path(__file__).parents[2]
_CHEAPEST = ["ops", "core", "smt", "symbolic", "cli/test_cases.py"]
_NOT_OF_PROOFS = {"batch", "cli", "concrete", "explain", "fuzz", "hunt", "kernel", "mlir", "report", "tools"}


def usual_tests() -> list[str]:
    folders = sorted({file.parent.name for file in ROOT.glob("tests/*/test_*.py")} - _NOT_OF_PROOFS)
    return [str(ROOT / "tests" / each) for each in dict.fromkeys([*_CHEAPEST, *folders])]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.mutants", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="mutate only these files and folders")
    add("--list", action="store_true", help="print the mutants, and run nothing")
    add("--tests", nargs="+", default=usual_tests(), help="files or folders of tests")
    add("-k", default="", metavar="EXPRESSION", help="select tests as pytest does")
    add("--seconds", type=float, default=60, help="CPU time after which to give up on a mutant (%(default)s)")
    add("--survivors", action="store_true", help="skip the mutants that an earlier run killed")
    add(
        "--memory",
        type=Path,
        default=Path.home() / ".cache" / "shapecheck",
        metavar="FOLDER",
        help="where to keep what earlier runs found (%(default)s)",
    )
    return parser.parse_args()


class _Session:
    """A pytest plug-in that hands over the collected tests, in place of running them."""

    def __init__(self, use: Callable[[list[Test]], None]) -> None:
        self._use = use

    def pytest_sessionstart(self) -> None:
        settings.register_profile("unshrunk", settings.default, phases=(Phase.explicit, Phase.generate))
        settings.load_profile("unshrunk")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            session.config.pluginmanager.unregister(name="terminalreporter")
            gc.freeze()
            self._use([Test(item) for item in session.items if isinstance(item, pytest.Function)])
        return True


def _hunt(mutants: Sequence[Mutant], chosen: Sequence[Mutant], arguments: argparse.Namespace) -> int:
    keys = {mutant: sha256(mutant.key.encode()).hexdigest()[:10] for mutant in mutants}
    memory = Memory(arguments.memory, keys.values())
    shown = {
        keys[each]: str(each) for each in chosen if not (arguments.survivors and memory.killers[keys[each]])
    }
    if arguments.list:
        print(*shown.values(), f"{len(shown)} mutants", sep="\n")
        return 0
    say = partial(print, file=sys.stderr, flush=True)
    campaign = Campaign(list(keys.values()), install(ROOT, mutants), memory, [], arguments.seconds, say)

    def use(tests: list[Test]) -> None:
        campaign.tests = tests
        campaign.run(list(shown))

    with tempfile.TemporaryDirectory() as scratch:
        flags = ["-qq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", f"--basetemp={scratch}/tests"]
        if pytest.main([*flags, "-k", arguments.k, *arguments.tests], [_Session(use)]):
            return 2
    survivors = [key for key in shown if key not in campaign.killed]
    for key in survivors:
        tests, untried = len(campaign.candidates(key)), len(campaign.untried(key))
        print(f"{shown[key]}\n    tests in which it changes a value: {tests}; not tried: {untried}")
    print(f"{len(shown)} mutants: {len(campaign.killed)} killed, {len(survivors)} surviving")
    return int(bool(survivors))


def main() -> int:
    arguments = parse_arguments()
    mutants = find_mutants(trusted_sources(ROOT))
    paths = [path.resolve() for path in arguments.paths] or [ROOT]
    for path in paths:
        if not path.exists():
            print(f"{path}: no such file or folder", file=sys.stderr)
            return 2
    wanted = [each for each in mutants if any(map((ROOT / each.source.path).is_relative_to, paths))]
    chosen = [each for each in wanted if not each.is_excused]
    if len(chosen) < len(wanted):
        print(f"{len(wanted) - len(chosen)} conditions are marked as not mutated")
    return _hunt(mutants, chosen, arguments)


if __name__ == "__main__":
    sys.exit(main())
