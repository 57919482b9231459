import re
import subprocess

import pytest

import shapecheck
from tests.pages import code_blocks, status_of
from tests.support import ROOT, require

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorial_goes_from_a_test_input_to_a_proved_rule(capfd, monkeypatch, tmp_path):
    require("mlir-opt-22")
    monkeypatch.chdir(tmp_path)
    statuses = []
    for language, text in code_blocks("docs/writing-rules.md"):
        if language == "console":
            statuses.append(status_of(text, capfd))
        else:
            (tmp_path / {"mlir": "slices.mlir", "python": "merge.py"}[language]).write_text(text)
    assert statuses == [0, 1, 1, 0, 1, 0, 2]


@pytest.mark.parametrize(
    ("page", "statuses"),
    [("README.md", [1, 0]), ("docs/sums.md", [1, 1]), ("docs/buffers.md", [1]), ("docs/vectors.md", [1, 0])],
)
def test_the_commands_on_a_page_print_what_it_shows(capfd, monkeypatch, page, statuses):
    require("mlir-opt-22")
    monkeypatch.chdir(ROOT)
    assert [
        status_of(text, capfd) for language, text in code_blocks(page) if language == "console"
    ] == statuses


def test_the_page_on_pipelines_names_the_wrong_pass_in_a_log(capfd, monkeypatch, tmp_path):
    require("mlir-opt-22")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (_, compile_), (_, session), *_ = code_blocks("docs/pipelines.md")
    subprocess.run(["sh", "-ec", compile_], check=True)
    assert status_of(session, capfd) == 1


def test_the_rule_in_the_readme_is_proved_for_any_rank(tmp_path):
    (tmp_path / "rule.py").write_text(dict(code_blocks("README.md"))["python"])
    assert [each.ranks for each in shapecheck.prove(tmp_path)] == ["any"]


def test_the_proof_on_the_architecture_page(tmp_path):
    before, after = (text for language, text in code_blocks("docs/architecture.md") if language == "mlir")
    (tmp_path / "before.mlir").write_text(before)
    for offset, verdict in ((3, "proved"), (2, "refuted")):
        (tmp_path / "after.mlir").write_text(after.replace("%x[3]", f"%x[{offset}]"))
        assert shapecheck.validate(tmp_path / "before.mlir", tmp_path / "after.mlir")[0].verdict == verdict


def test_every_public_name_is_documented():
    text = "".join((ROOT / "docs" / page).read_text() for page in ("rule-api.md", "python-api.md"))
    names = [*shapecheck.__all__, *shapecheck.build.__all__]
    assert not [name for name in names if not re.search(rf"\b{name}\b", text)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
