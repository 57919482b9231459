"""Builds elements. Text enters the page only through here, so none of it is ever taken for markup."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from shapecheck.report.style import printable

Content = Element | str | None


def element(spec: str, *content: Content, **attributes: str) -> Element:
    """`spec` is a tag and its classes, as in `div.card.failed`."""
    tag, *classes = spec.split(".")
    made = Element(tag, {name: printable(value) for name, value in attributes.items()})
    if classes:
        made.set("class", " ".join(classes))
    for part in content:
        if isinstance(part, Element):
            made.append(part)
        elif part and len(made):
            made[-1].tail = (made[-1].tail or "") + printable(part)
        elif part:
            made.text = (made.text or "") + printable(part)
    return made


def listing(lines: Iterable[tuple[str, str]]) -> Element:
    """Each line comes with its class."""
    return element("pre", element("code", *(element(f"span.{kind}", line or " ") for kind, line in lines)))
