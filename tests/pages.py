"""Runs the examples of a Markdown page."""

import re
import shlex

from shapecheck.cli.main import main
from tests.support import ROOT


def code_blocks(page):
    """The language and the text of each."""
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def status_of(session, capfd):
    """Runs the command of a `console` block, which must print what is shown. `...` stands for anything."""
    command, shown = session.replace("\\\n", "").split("\n", 1)
    status = main(shlex.split(command)[2:])
    printed = "".join(capfd.readouterr())
    pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
    assert re.search(pattern, printed, re.DOTALL), printed
    return status
