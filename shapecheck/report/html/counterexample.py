"""A counterexample: its inputs and both results as grids, and the two programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from shapecheck.report.counterexample import SHAPES_ONLY, elements_matter, held_text, shown_text, window_text
from shapecheck.report.grids import row_labels
from shapecheck.report.html.markup import element, listing
from shapecheck.results import Counterexample, Grids, Observed


def counterexample_parts(found: Counterexample, llvm: int) -> Iterator[Element]:
    if found.shapes_only:
        yield element("p.note", SHAPES_ONLY)
    if grids := found.grids:
        yield element("h4", window_text(grids).capitalize())
        yield element(
            "div.figures", _result("before", grids, grids.before), _result("after", grids, grids.after)
        )
    if found.arguments:
        contents = found.contents if elements_matter(found) else {}
        yield element("h4", "Inputs")
        yield element("div.figures", *(_input(each, contents.get(each.name)) for each in found.arguments))
    if found.vscale:
        yield element("p", f"vscale = {found.vscale}")
    for side, function, values in (
        ("before", found.before, found.before_values),
        ("after", found.after, found.after_values),
    ):
        rows = (
            element("tr", *(element("td", cell) for cell in (f"%{each.name}", each.type, held_text(each))))
            for each in values
        )
        yield element(
            "details.more",
            element("summary", f"The whole of {side}, and its values"),
            listing(("same", line) for line in shown_text(function, llvm).splitlines()),
            element("table.values", *rows),
        )


def _result(side: str, grids: Grids, cells: Sequence[str | None]) -> Element:
    grid = _grid(grids.origin, grids.window, cells, grids.differs)
    return element(f"figure.{side}", element("figcaption", side), grid)


def _input(value: Observed, cells: Sequence[str] | None) -> Element:
    caption = element("figcaption", element("b", f"%{value.name}"), f" : {value.type}  {held_text(value)}")
    if value.shape is None or not cells:
        return element("figure", caption)
    return element("figure", caption, _grid([0] * len(value.shape), value.shape, cells, [False] * len(cells)))


def _grid(
    origin: Sequence[int], window: Sequence[int], cells: Sequence[str | None], differs: Sequence[bool]
) -> Element:
    drawn = [
        element("td.differs" if is_wrong else "td", cell or "?", **({} if cell else {"title": "unspecified"}))
        for cell, is_wrong in zip(cells, differs)
    ]
    width = max(window[-1], 1) if window else 1
    rows = zip(row_labels(origin, window), range(0, len(drawn), width))
    return element(
        "table.grid",
        *(element("tr", element("th", label.strip()), *drawn[at : at + width]) for label, at in rows),
    )
