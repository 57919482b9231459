"""A mistake in a rule file gets one message at the author's line. `# here` marks that line."""

import textwrap

import pytest

from shapecheck import InputError
from shapecheck.options import Options
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import prove_rule

HEAD = "from shapecheck import *\n"
OPENING = HEAD + '@rule("r")\ndef r(m):\n    pad = m.pad()\n    x = pad.source\n'


def error_of(tmp_path, text):
    path = tmp_path / "rules.py"
    path.write_text(text)
    with pytest.raises(InputError) as raised:
        for each in load_rules([str(path)]):
            prove_rule(each, Options())
    marked = [number for number, line in enumerate(text.splitlines(), 1) if "# here" in line]
    assert (raised.value.location.file, [raised.value.location.line]) == (str(path), marked or [None])
    return raised.value.cause


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('m.require("g", (x.sizes == pad.sizes).all())', "reads a run-time size"),
        ('m.require("g", (pad.low == 0).all() | (x.rank == 1))', "reads a run-time size"),
        ('m.require("g", (x.shape < x.sizes).any())', "may be ?"),
        ('m.require("g", any_of(~(size > 0) for size in x.sizes))', "reads a run-time size"),
        ('m.require("g", where(x.shape.is_static, True, x.sizes > 0).all())', "reads a run-time size"),
        ('m.require("g", ((x.sizes > 0) == x.shape.is_static).all())', "reads a run-time size"),
        ("m.case((x.sizes > 0).all())", "reads a run-time size"),
        ("where(x.sizes > 0, 1, 2)", "reads a run-time size"),
        ("(x.sizes > 0).axes()", "reads a run-time size"),
        ("build.cast(x, x.sizes)", "cannot hold a run-time size"),
        ("build.pad(x, x.shape, 0, pad.value)", "may be ?"),
        ("[0, 1][x.shape[0]] if x.rank > 0 else 0", "cannot be used as a Python number"),
        ("x.shape[x.shape[0]] if x.rank > 0 else 0", "cannot depend on sizes"),
        ("if x.shape.is_static.all(): pass", "Python's if"),
        ("x.rank > 0 and max(x.shape[0], 1)", "Python's if"),
        ("if x.shape == 1: pass", "a vector has no truth value"),
        ('m.require("g", x.shape == 1)', "end it with .all()"),
        ("m.require(x.rank == 1, True)", "its meaning in words first"),
        ("pad.value == pad.value", "use .same_value"),
        ("x.shape[3]", "out of range"),
        ("x.shape + [1, 2, 3]", "different lengths"),
        ("identity(2).concat([0]).inverse()", "not a permutation"),
        ("m.replace(x, pad)", "result of a matched op"),
        ("m.replace(pad, None)", "a tensor is needed"),
        ("m.cast(build.cast(x, x.shape))", "before building anything"),
        ('m.tensor("a b")', "letters, digits"),
        ('m.tensor("y", element="float")', "element type"),
        ("m.replace(pad, build.cast(pad, pad.shape))", "uses the op that it replaces"),
        ("x.rank == 0 or m.replace(pad, build.empty(pad.sizes + 0))", "uses the op that it replaces"),
        ("a = m.cast(x); m.replace(a, pad); m.replace(pad, a)", "uses the op that it replaces"),
        ('m.assume("a", (x.shape > 0).all())', "reads only types and attributes"),
        ("m.pack().layout == m.pack().layout", "layouts have no =="),
        ("x == pad", "tensors have no =="),
        ("x.rank == '?'", "? is DYNAMIC"),
        ("build.cast(x, [-1])", "? is DYNAMIC"),
        ("x.rank // 0", "divides by 0"),
        ("Layout([0], [8], [])", "spells out its permutation"),
        ("m.pack(layout=(1, 2))", "a Layout is needed"),
        ('build.empty([], element="float32")', "element type"),
        ("build.splat_constant(pad.value, [])", "needs a constant"),
        ("x.no_such_thing", "AttributeError"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_in_a_rule(tmp_path, line, message):
    assert message in error_of(tmp_path, f"{OPENING}    {line}  # here\n    m.replace(pad, x)\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import no_such_module  # here", "ModuleNotFoundError"),
        ("def broken(:  # here", "SyntaxError"),
        ("raise SystemExit(0)  # here", "SystemExit"),
        ("@rule  # here\ndef r(m): pass", "needs a name"),
        ('@rule("r", expected="true")  # here\ndef r(m): pass', "expected is one of"),
        ('@rule("r", kind="value")  # here\ndef r(m): pass', "has a kind"),
        ('@rule("r")\ndef a(m): pass\n@rule("r")  # here\ndef a(m): pass', "already declared at"),
        ('@rule("r")  # here\ndef r(): pass', "TypeError"),
        ('@rule("r")  # here\ndef r(m): return m.pad()', "returns nothing"),
        ('@rule("r")  # here\ndef r(m): yield', "returns nothing"),
        ("build.zero()  # here", "only inside a rule"),
        ("def r(m): pass", "no rule is declared"),
    ],
)
def test_in_a_file(tmp_path, text, message):
    assert message in error_of(tmp_path, f"{HEAD}{text}\n")


def test_a_rule_that_keeps_state_is_refused(tmp_path):
    text = """\
        runs = []
        @rule("r")
        def r(m):
            runs.append(1)
            m.choice(range(len(runs) + 1))  # here
    """
    assert "no state" in error_of(tmp_path, HEAD + textwrap.dedent(text))


def test_options_that_are_used_up_by_the_first_run_are_refused(tmp_path):
    text = 'options = iter([1, 2])\n@rule("r")\ndef r(m):\n    m.choice(options)  # here\n'
    assert "no state" in error_of(tmp_path, HEAD + text)
