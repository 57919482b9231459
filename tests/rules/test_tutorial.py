"""Follows docs/writing-rules.md: saves each program, runs each command, and finds the output shown."""

import re
import shlex

from shapecheck.cli.main import main
from tests.support import ROOT


def test_every_command_prints_what_the_page_shows(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    statuses = []
    page = (ROOT / "docs" / "writing-rules.md").read_text()
    for language, text in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            (tmp_path / "merge.py").write_text(text)
            continue
        command, shown = text.split("\n", 1)
        statuses.append(main(shlex.split(command.removeprefix("$ shapecheck "))))
        printed = "".join(capfd.readouterr())
        pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
        assert re.search(pattern, printed, re.DOTALL), printed
    assert statuses == [1, 0, 1, 0, 2]
