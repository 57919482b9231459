import pytest

from shapecheck import InputError
from shapecheck.rules.loading import load_rules


def declare(path, name, head=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"from shapecheck import rule\n{head}\n@rule({name})\ndef function(m): pass\n")


def names(*paths, patterns=()):
    return [each.name for each in load_rules(list(map(str, paths)), patterns)]


def test_a_folder_is_searched_in_depth_but_not_its_shared_or_hidden_files(tmp_path):
    for file in ("b.py", "a/deep.py", "_shared.py", ".venv/lib.py"):
        declare(tmp_path / file, repr(file))
    assert names(tmp_path) == ["a/deep.py", "b.py"]


def test_a_file_named_twice_or_imported_by_a_sibling_is_loaded_once(tmp_path):
    declare(tmp_path / "first.py", "'first'", "import second")
    declare(tmp_path / "second.py", "'second'")
    assert names(tmp_path, tmp_path / "second.py") == ["first", "second"]


def test_each_folder_has_its_own_shared_files(tmp_path):
    for folder in ("one", "two"):
        declare(tmp_path / folder / "rules.py", "NAME", "from _shared import NAME")
        (tmp_path / folder / "_shared.py").write_text(f"NAME = {folder!r}")
    assert names(tmp_path / "one", tmp_path / "two") == ["one", "two"]


def test_a_name_that_looks_like_a_glob_selects_itself(tmp_path):
    declare(tmp_path / "rules.py", "'slice[0]'")
    assert names(tmp_path, patterns=["slice[0]"]) == ["slice[0]"]


def test_every_filter_must_match_and_a_near_miss_is_named():
    with pytest.raises(
        InputError, match="'unpack-of-pak' in the built-in table; did you mean 'unpack-of-pack'"
    ):
        names(patterns=["decompose-*", "unpack-of-pak"])


def test_every_built_in_rule_says_what_it_models_and_how_to_trigger_it():
    rules = load_rules()
    assert not [each.name for each in rules if not (each.upstream and (each.trigger or each.transform))]
    assert not [each.name for each in rules if not (each.description and each.upstream_file and each.release)]
