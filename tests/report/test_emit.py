from pathlib import Path

import pytest

from shapecheck.report.emit import Emitter
from shapecheck.results import Result


def emitted(root, *names, conditions=None):
    conditions = {"shape": "(check-sat)"} if conditions is None else conditions
    results = [Result(name=name, verdict="proved", conditions=conditions) for name in names]
    return [
        result.extra.get("emitted") and Path(result.extra["emitted"])
        for result in map(Emitter(root, 22).emit, results)
    ]


def files(root):
    return {str(path.relative_to(root)): path.read_text() for path in root.rglob("[!.]*") if path.is_file()}


def test_each_name_gets_a_folder_of_its_own_directly_below_the_root(tmp_path):
    names = ["a/b", "a-b", "A/B", "../up", "/root", "..", "", "-rf", "x" * 500, "é\n\0", "a-b-2"]
    folders = emitted(tmp_path / "out", *names)
    assert len({folder.name.lower() for folder in folders}) == len(names)
    assert sorted(folders) == sorted((tmp_path / "out").iterdir())
    assert not any(folder.name.startswith(("-", ".")) for folder in folders)
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]


def test_conditions_whose_names_collide_are_all_kept(tmp_path):
    emitted(tmp_path, "r", conditions={"a/b": "1", "a b": "2"})
    assert files(tmp_path) == {"r/a-b.smt2": "1", "r/a-b-2.smt2": "2"}


def test_a_second_run_replaces_its_own_files_and_keeps_the_users(tmp_path):
    emitted(tmp_path, "r", conditions={"old": "1"})
    (tmp_path / "r" / "notes").write_text("mine")
    emitted(tmp_path, "r", conditions={"new": "2"})
    assert files(tmp_path) == {"r/notes": "mine", "r/new.smt2": "2"}


def test_files_do_not_outlive_their_result(tmp_path):
    emitted(tmp_path, "r")
    assert emitted(tmp_path, "r", conditions={}) == [None]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("earlier_run", [False, True])
def test_what_a_user_wrote_or_edited_stays(tmp_path, earlier_run):
    if earlier_run:
        emitted(tmp_path, "r")
    (tmp_path / "r").mkdir(exist_ok=True)
    (tmp_path / "r" / "shape.smt2").write_text("mine")
    for _ in range(2):
        assert emitted(tmp_path, "r") == [tmp_path / "r-2"]
    assert files(tmp_path) == {"r/shape.smt2": "mine", "r-2/shape.smt2": "(check-sat)"}


def test_another_results_files_stay(tmp_path):
    assert emitted(tmp_path, "a/b") != emitted(tmp_path, "a-b")


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "r").symlink_to(tmp_path / "elsewhere")
    assert emitted(tmp_path, "r") == [tmp_path / "r-2"]
    assert not (tmp_path / "elsewhere").exists()
