from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.report.formats import render
from shapecheck.report.grids import draw_difference
from shapecheck.report.text import error_text
from shapecheck.results import Grids, Result


def test_a_proof_states_its_scope_and_assumptions():
    results = [
        Result(name="general", verdict="proved", ranks="any", assumptions=("the tile divides the size",)),
        Result(name="bounded", verdict="proved", ranks=0, detail="it reshapes"),
    ]
    assert render(results).splitlines() == [
        "ok    general  proved  any rank",
        "        assumes the tile divides the size",
        "ok    bounded  proved  ranks up to 0: it reshapes",
        "",
        "2 proved: all as expected",
    ]


def test_a_users_text_cannot_drive_the_terminal():
    text = "\x1b[2J[bold]\r"
    report = render([Result(name=text, verdict="unknown", detail=text, assumptions=(text,))])
    assert report.count("\\x1b[2J[bold]\\r") == 3
    assert report.replace("\n", "").isprintable()


def test_grids_mark_the_cells_that_differ():
    grids = Grids(0, (5, 9), (3, 1), (2, 2), ("1", "20", None, "4"), ("1", "2", "3", "4"), (0, 1, 0, 0))
    assert draw_difference(grids, colour=False) == [
        "           before      after",
        "[3, 1:3]    1 [20]      1 [ 2]",
        "[4, 1:3]    ?   4       3   4",
        "? is an unspecified element",
    ]


def test_the_caret_finds_its_column_in_a_long_line():
    source = "\t" + "a" * 5000 + "!" + "b" * 5000
    _, line, caret = error_text(InputError("no", Location("f", 1, 5002), source)).splitlines()
    assert len(line) < 300
    assert line.index("!") == caret.index("^")
