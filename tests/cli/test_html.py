"""The HTML report, in a real browser."""

import os
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support import ROOT, require

MISCOMPILED = (ROOT / "examples" / "strided-insert.mlir").read_text()
MARKUP = "<img src=x onerror=alert(1)></pre><b id=planted>&amp;"
_QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
)


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = require("chromium")
    for flag in [*_QUIET.split(), "disable-sync", *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    service = webdriver.ChromeService(require("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


@pytest.fixture
def show(shapecheck, browser):
    def run(command, *arguments):
        Path("report.html").write_text(shapecheck(command, "--format=html", "-j1", *arguments).output)
        browser.get(Path("report.html").absolute().as_uri())
        return lambda selector: browser.find_elements(By.CSS_SELECTOR, selector)

    return run


def test_a_timeline_opens_at_the_wrong_pass_and_the_others_on_a_click(show, browser):
    Path("a.mlir").write_text(MISCOMPILED)
    flags = ["--canonicalize", "--linalg-generalize-named-ops"]
    find = show("opt", "a.mlir", "--tool", require("mlir-opt-22"), "--each-pass", "--", *flags)
    assert find("h1")[0].text == "canonicalize gets @strided_insert wrong"
    assert [cell.text for cell in find(".after .differs")] == ["1", "-1", "2", "-1"]
    wrong, plain = find(".after .differs")[0], find(".after td:not(.differs)")[0]
    assert wrong.value_of_css_property("color") != plain.value_of_css_property("color")
    added = find(".passed .added")[0]
    assert not added.is_displayed()
    find(".entry.passed > summary")[0].click()
    assert "linalg.generic" in added.text
    assert not browser.execute_script("return performance.getEntriesByType('resource')")
    browser.set_window_size(500, 800)
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("command", ["validate", "dump"])
def test_a_users_text_stays_text(show, command):
    before = f'func.func @"{MARKUP}"(%x: i8) -> i8 {{\n  %r = arith.addi %x, %x : i8\n  return %r : i8\n}}\n'
    after = before.replace("addi", "subi")
    header = f"// -----// IR Dump After {MARKUP} //----- //\n"
    for name, text in {
        "<i>.mlir": before,
        "b.mlir": after,
        "<i>.log": f"{header}{before}\n{header}{after}\n",
    }.items():
        Path(name).write_text(text)
    find = show(command, *(["<i>.log"] if command == "dump" else ["<i>.mlir", "b.mlir"]))
    assert MARKUP in find("h1")[0].text
    assert "arith.subi" in find(".added")[0].text
    assert not find("img, i, script, #planted")
