import pytest

from shapecheck.errors import InputError
from shapecheck.mlir.tool import find_tool
from tests.support import require, write_script


@pytest.mark.parametrize("release", [16, 19, 22])
def test_the_release_is_read_from_the_tool(release):
    assert find_tool(require(f"mlir-opt-{release}"), 60).llvm == release


def test_passes_are_told_from_general_options():
    options = find_tool(require("mlir-opt-22"), 60).general_options
    assert "mlir-disable-threading" in options
    assert "canonicalize" not in options


@pytest.mark.parametrize(
    ("script", "status", "reason"),
    [
        ("cat", "ok", ""),
        ("echo note >&2; echo 'a:1:2: error: no' >&2; exit 1", "rejected", "a:1:2: error: no"),
        ("kill -SEGV $$", "crashed", "died of SIGSEGV"),
        ("echo 'LLVM ERROR: no' >&2; exit 134", "crashed", "died of SIGABRT: LLVM ERROR: no"),
    ],
)
def test_how_a_run_ended(tmp_path, script, status, reason):
    run = find_tool(write_script(tmp_path / "my-opt", script), 60).run("text")
    assert (run.status, run.reason) == (status, reason)


def test_a_hung_tool_is_stopped_with_its_children(tmp_path):
    run = find_tool(write_script(tmp_path / "my-opt", "sleep 600 & wait"), 0.2).run("")
    assert (run.status, run.reason) == ("hung", "did not finish in 0.2 s")


def test_the_newest_release_is_the_default(tmp_path, monkeypatch):
    for name in ("mlir-opt-19", "mlir-opt-22", "iree-opt"):
        write_script(tmp_path / name, "true")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_tool(None, 60).name == "mlir-opt-22"


def test_a_tool_that_is_installed_only_with_its_release_is_named(tmp_path, monkeypatch):
    for name in ("mlir-opt-19", "mlir-opt-22"):
        write_script(tmp_path / name, "true")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="did you mean mlir-opt-22"):
        find_tool("mlir-opt", 60)


def test_a_missing_tool_is_bad_usage():
    with pytest.raises(InputError, match="no-such-opt: no such program"):
        find_tool("no-such-opt", 60)
