import pytest

from shapecheck.errors import InputError
from shapecheck.kernel.toolchain import Host, find_toolchain
from tests.kernel.support import TIMEOUT, toolchain
from tests.support import write_script

PLAIN_X86 = Host("x86_64")
ARM = Host("aarch64", frozenset({"asimd"}))
PROGRAMS = ("cc", "aarch64-linux-gnu-gcc", "x86_64-linux-gnu-gcc", "qemu-aarch64", "qemu-x86_64", "sde64")
HELLO = '#include <stdio.h>\nint main(void) { puts("started"); puts("hello"); }'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Is all of PATH, and holds stand-ins for every compiler and emulator."""
    for name in PROGRAMS:
        write_script(tmp_path / name, "")
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("host", "target", "compiler", "runner"),
    [
        (PLAIN_X86, None, "cc", None),
        (PLAIN_X86, "aarch64-sve", "aarch64-linux-gnu-gcc", "qemu-aarch64"),
        (PLAIN_X86, "x86_64-avx2", "cc", "qemu-x86_64"),
        (Host("x86_64", frozenset({"avx2"})), "x86_64-avx2", "cc", None),
        (ARM, None, "cc", None),
        (ARM, "aarch64-neon", "cc", None),
        (ARM, "aarch64-sve", "cc", "qemu-aarch64"),
        (ARM, "x86_64", "x86_64-linux-gnu-gcc", "qemu-x86_64"),
    ],
)
def test_runs_natively_with_sanitizers_where_it_can(folder, host, target, compiler, runner):
    chain = find_toolchain(target, host=host)
    assert chain.target.name == (target or host.architecture)
    assert (chain.build_command[0], chain.run_command[0]) == (compiler, runner or "./kernel")
    assert ("-fsanitize=address,undefined" in chain.build_command) == (runner is None)


@pytest.mark.parametrize(
    ("host", "target", "missing", "advice"),
    [
        (PLAIN_X86, "x86_64", "cc", "install gcc and libc6-dev"),
        (
            PLAIN_X86,
            "aarch64",
            "aarch64-linux-gnu-gcc",
            "install gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
        ),
        (PLAIN_X86, "aarch64", "qemu-aarch64", "install qemu-user"),
        (ARM, "x86_64", "x86_64-linux-gnu-gcc", "install gcc-x86-64-linux-gnu"),
        (PLAIN_X86, "x86_64-avx512", "sde64", "(?s)lacks avx512bw, avx512f.*Install Intel SDE"),
        (Host("riscv64"), None, "cc", "riscv64 is not one of the targets"),
    ],
)
def test_says_what_to_install(folder, host, target, missing, advice):
    (folder / missing).unlink()
    with pytest.raises(InputError, match=advice):
        find_toolchain(target, host=host)


def test_commands_can_be_overridden(folder, monkeypatch):
    monkeypatch.chdir(folder)
    chain = find_toolchain("x86_64-avx512", cc="./cc '-DA=b c'", runner="sde64 --", host=PLAIN_X86)
    assert chain.build_command[:2] == [str(folder / "cc"), "-DA=b c"]
    assert chain.run_command == ["sde64", "--", "./kernel"]


@pytest.mark.parametrize("command", ["", "'cc", "no-such-compiler -O2"])
def test_refuses_a_command_that_is_none(folder, command):
    with pytest.raises(InputError, match="--cc"):
        find_toolchain("x86_64", cc=command, host=PLAIN_X86)


def test_an_arm_host_runs_x86_under_qemu():
    try:
        chain = find_toolchain("x86_64-avx2", host=ARM)
    except InputError as error:
        pytest.skip(error.cause)
    assert chain.execute(HELLO, TIMEOUT).output == "hello\n"


@pytest.mark.parametrize(
    ("option", "command", "message"),
    [("cc", "false", "cannot build"), ("cc", "true", "cannot run"), ("runner", "true", "does not start")],
)
def test_a_tool_that_does_nothing_is_no_pass(option, command, message):
    chain = find_toolchain(toolchain().target.name, **{option: command})
    with pytest.raises(InputError, match=message):
        chain.execute(HELLO, TIMEOUT)


def test_a_sanitizer_that_cannot_start_is_not_taken_for_a_missing_emulator():
    source = '#include <stdio.h>\nint main(void) { puts("AddressSanitizer failed to allocate"); return 1; }'
    chain = find_toolchain(toolchain().target.name, runner="env")
    with pytest.raises(InputError, match="Give --runner env"):
        chain.execute(source, TIMEOUT)
    assert chain.execute(HELLO, TIMEOUT).output == "hello\n"
