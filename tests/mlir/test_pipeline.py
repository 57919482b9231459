from shapecheck.mlir.pipeline import Pipeline, group_flags


def pipeline(*words):
    return Pipeline.of(group_flags(words))


def prefixes(*words, general=()):
    return [(name, *prefix.commands) for name, prefix in pipeline(*words).prefixes(general)]


def test_flags_that_redirect_or_reformat_the_output_are_dropped():
    words = ["-o", "out.mlir", "--cse", "--emit-bytecode", "-split-input-file", "--verify-each=false"]
    assert pipeline(*words).commands == [["--cse"]]


def test_parsing_keeps_only_the_flags_that_it_needs():
    assert pipeline("--cse", "-allow-unregistered-dialect").without_passes().commands == [
        ["-allow-unregistered-dialect"]
    ]


def test_every_prefix_has_the_general_options():
    assert prefixes("--cse", "--canonicalize=top-down", "--mlir-timing", general={"mlir-timing"}) == [
        ("cse", ["--mlir-timing", "--cse"]),
        ("canonicalize", ["--mlir-timing", "--cse", "--canonicalize=top-down"]),
    ]


def test_a_textual_pipeline_is_cut_after_each_pass():
    start = "builtin.module(func.func(cse, a{list=1,2 inner=b(c)}"
    assert prefixes("--pass-pipeline", f"{start}),inline)") == [
        ("cse", ["--pass-pipeline=builtin.module(func.func(cse))"]),
        ("a", [f"--pass-pipeline={start}))"]),
        ("inline", [f"--pass-pipeline={start}),inline)"]),
    ]
