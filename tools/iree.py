"""Measures `shapecheck dump` on what `iree-compile` does to some models.

    python -m tools.iree MODEL ... [--target x86|arm] [--micro-kernels] [--plant]

Of the steps that shape the computation, 90% must be proved, and no step at all may be refuted.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tools.pipelines import shapecheck

TARGETS = {"x86": ("x86_64-linux-gnu", "znver4"), "arm": ("aarch64-linux-gnu", "generic")}

_SHAPING = re.compile(
    r"dispatch-creation|outline|encoding$|fus|til(e|ing)|peel|forall|vector|bufferiz|empty-tensor"
)
"""The passes that form dispatches, lay out data, fuse, tile, peel, vectorize, bufferize and lower vectors."""
_SHARE, _MOST_SECONDS = 0.9, 180
_DUMP = re.compile(r"^(?=// -----// IR Dump)", re.M)

FAULTS = {
    "a wrong tile offset": (
        "tile-and-distribute",
        r"((?:extract_slice|subview) %\w+\[(?:0, )?)%arg0\b",
        r"\g<1>0",
    ),
    "a wrong padding value": (
        "materialize-device-encoding|tensor-pad-to",
        r"(?s)(arith\.constant )0(?=\b.*(padding_value|insert_slice))",
        r"\g<1>1",
    ),
    "a dropped mask": ("generic-vectorization", r"(transfer_write %\w+, %\w+\[[^]]*\]), %\w+", r"\1"),
}
"""The passes to plant each in, and the edit."""


def compile_log(model: Path, target: str, micro_kernels: bool = False) -> str:
    triple, cpu = TARGETS[target]
    command = [
        *("iree-compile", str(model), "-o", "/dev/null", "--compile-to=executable-targets"),
        *("--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"),
        *(f"--iree-llvmcpu-target-triple={triple}", f"--iree-llvmcpu-target-cpu={cpu}"),
        *("--iree-opt-data-tiling", f"--iree-llvmcpu-enable-ukernels={'all' if micro_kernels else 'none'}"),
        *("--mlir-disable-threading", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def planted(log: str) -> Iterator[tuple[str, str, str]]:
    """Each fault that has a place in the log, its pass, and the dumps around it with the edit made."""
    dumps = _DUMP.split(log)
    for fault, (passes, pattern, replacement) in FAULTS.items():
        for number, dump in enumerate(dumps):
            flag = re.match(r".*? After \S+ ([\w-]+)", dump)
            edited = re.sub(pattern, replacement, dump, count=1)
            if flag and re.search(passes, flag[1]) and edited != dump:
                yield fault, flag[1], "".join([dumps[number - 1], edited])
                break


def check(log: str, scratch: Path, arguments: argparse.Namespace) -> bool:
    timeout, passed = f"--timeout={arguments.timeout}", True
    if not arguments.only_plant:
        scratch.write_text(log)
        run = shapecheck("dump", scratch, timeout)
        modelled = [(flag or "", verdict) for _, flag, verdict in run.steps]
        shaping = [verdict for flag, verdict in modelled if _SHAPING.search(flag) and "stream" not in flag]
        print(f"  {run}\n  {shaping.count('proved')} of {len(shaping)} shaping steps are proved")
        rest = Counter(step for step in modelled if step[1] != "proved")
        for verdict in sorted({verdict for _, verdict in rest}):
            listed = (f"{flag} ({count})" for (flag, each), count in rest.items() if each == verdict)
            print(f"  {verdict}: {', '.join(listed)}", flush=True)
        is_enough = shaping.count("proved") >= _SHARE * len(shaping) and run.seconds <= _MOST_SECONDS
        passed = is_enough and all(verdict not in ("refuted", "vacuous") for _, verdict in rest)
    for fault, flag, text in planted(log) if arguments.plant or arguments.only_plant else ():
        scratch.write_text(text)
        run = shapecheck("dump", scratch, timeout)
        passed &= [step[1:] for step in run.steps if step[2] != "proved"] == [(flag, "refuted")]
        print(f"  {fault} in {flag}: {run}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("models", nargs="+", type=Path, metavar="MODEL")
    parser.add_argument("--target", choices=TARGETS, action="append", help="by default, both")
    parser.add_argument("--micro-kernels", action="store_true", help="compile with them")
    parser.add_argument("--plant", action="store_true", help="also plant faults, which must be refuted")
    parser.add_argument("--only-plant", action="store_true", help="leave out the log as it is")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one step")
    arguments, passed = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as folder:
        for model in arguments.models:
            for target in arguments.target or TARGETS:
                print(f"{model.name} on {target}", flush=True)
                log = compile_log(model, target, arguments.micro_kernels)
                passed &= check(log, Path(folder, "compile.log"), arguments)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
