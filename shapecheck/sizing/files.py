"""Infers the shapes of each function in a file."""

from __future__ import annotations

from shapecheck.batch.pool import run_all, with_margin
from shapecheck.batch.validate import with_source_line
from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.reader import STDIN, load_text, read_text
from shapecheck.options import Options
from shapecheck.sizing.inference import infer_shapes
from shapecheck.sizing.results import Shapes


def shapes_in_file(path: str, options: Options, jobs: int | None = None) -> list[Shapes]:
    file, text = STDIN if path == "-" else path, load_text(path)
    functions = read_text(text, file, options.stated_llvm)
    if not functions:
        raise InputError("there is no function to check", Location(file))
    try:
        return run_all(
            lambda function: infer_shapes(function, options),
            functions,
            lost=lambda function, why: Shapes(
                name=function.name, verdict="unknown", detail=why, location=function.location
            ),
            limit=lambda _: with_margin(options.timeout),
            jobs=jobs,
        )
    except InputError as error:
        raise with_source_line(error, file, text) from None
