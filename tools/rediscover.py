"""Measures how many of LLVM 22's wrong results `hunt --from` finds, given only inputs on which it is right.

    python -m tools.rediscover [OPTIONS OF HUNT]

It fails if an input is not proved right as it is, or if fewer than six are found.
"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

_INPUTS = Path(__file__).parent.parent / "examples" / "test-inputs"
_LEAST = 6
_WRONG_RESULTS = {
    "insert-pad-into-fill": ("insert_pad_into_fill", "value"),
    "unpack-of-pack": ("unpack_of_pack", "shape"),
    "pack-of-splat": ("pack_of_splat", "value"),
    "copy-into-fill": ("copy_into_fill", "value"),
    "unpack-to-collapse": ("unpack_to_collapse", "shape"),
    "bubble-pack-through-expand": ("pack_of_expand", "value"),
    "decompose-pack": ("pack_of_one_tile", "value"),
    "lower-unpack": ("lowered_unpack", "undefined-behavior"),
    "slice-of-expanding-insert": ("slice_of_expanding_insert", "value"),
    "expanding-insert-of-slice": ("expanding_insert_of_slice", "value"),
}
"""By rule, as in docs/llvm-22.md: how the names of its inputs start, and the kind of its fault."""


def _results(*arguments: str) -> list[dict[str, Any]]:
    command = [
        sys.executable,
        "-m",
        "shapecheck",
        *arguments,
        "--lit",
        "--tool",
        "mlir-opt-22",
        "--format",
        "json",
    ]
    results: list[dict[str, Any]] = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)[
        "results"
    ]
    return results


def main() -> int:
    if wrong := [each["name"] for each in _results("opt", str(_INPUTS)) if each["verdict"] != "proved"]:
        sys.exit(f"not proved as they are: {', '.join(wrong)}")
    start = time.monotonic()
    results = _results("hunt", *sys.argv[1:], "--from", str(_INPUTS))
    seconds, usage = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    faults = [each for each in results if each["verdict"] == "refuted"]
    for each in faults:
        print(f"{each['name']}: {each['kind']}, if {', and then '.join(each['variation'])}")
    missed = [
        rule
        for rule, (prefix, kind) in _WRONG_RESULTS.items()
        if not any(each["name"].startswith(prefix) and each["kind"] == kind for each in faults)
    ]
    variants = sum(each["instances"]["total"] for each in results if "instances" in each)
    found = len(_WRONG_RESULTS) - len(missed)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{len(faults)} faults in {variants} variants, {seconds:.0f} s, {cpu:.0f} s of CPU")
    print(
        f"{found} of {len(_WRONG_RESULTS)} patterns with wrong results; missed: {', '.join(missed) or 'none'}"
    )
    return int(found < _LEAST)


if __name__ == "__main__":
    sys.exit(main())
