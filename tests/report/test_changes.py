from shapecheck.report.changes import changed_lines


def marked(before, after):
    return [line for line in changed_lines(before.split("; "), after.split("; ")) if line[0] in "+-"]


def test_renumbering_is_no_change():
    before = "%0 = a %x; %1 = b %0; %2 = c %1, %0; return %2"
    after = "%0 = new; %1 = a %x; %2 = b %1; %3 = c %2, %1; return %3"
    assert marked(before, after) == ["+%0 = new"]


def test_swapped_operands_are_a_change():
    before = "%0 = a; %1 = b; %2 = sub %0, %1"
    assert marked(before, before.replace("%0, %1", "%1, %0")) == ["-%2 = sub %0, %1", "+%2 = sub %1, %0"]


def test_only_the_lines_near_a_change_are_kept():
    before = [f"line{number}" for number in range(20)]
    after = ["first", *before[1:-1], "last"]
    assert changed_lines(before, after) == [
        *("-line0", "+first", " line1", " line2", "..."),
        *(" line17", " line18", "-line19", "+last"),
    ]
