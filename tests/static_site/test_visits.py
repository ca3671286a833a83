"""Arriving, leaving and coming back, and what can go wrong on the way."""

import gzip
import json

from browsing import check_page, guess, settle
from playwright.sync_api import expect
from static_host import SITE

from bullscows import Rules
from bullscows.challenge import make_token
from tools.build_site import write_site

CHALLENGE = f"#/c/{make_token(Rules(), '1958')}"
REFUSE_WRITES = """() => { self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (_, key) {
    if (key === 'stamp') this.transaction.abort() } }"""
ALLOW_WRITES = "() => { IDBObjectStore.prototype.put = self.put }"
# Looks for a new build, as a browser does at each visit, and gives the end of its service worker.
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (!["activated", "redundant"].includes(installing.state)) {
    await new Promise((changed) => (installing.onstatechange = changed));
  }
  return installing.state;
}"""


def opened(context, address=""):
    page = context.new_page()
    page.goto(address)
    return page


def played(page):
    settle(page)
    return ["".join(code.split()) for code in page.locator(".clues .code").all_inner_texts()]


def start_a_game(page):
    page.goto("#/")
    expect(page.locator(".clues li")).to_have_count(0)
    settle(page)


def games_in_history(page):
    page.goto("#/history")
    page.wait_for_selector("#file")
    return page.locator(".games li").count()


def test_a_first_visit_then_offline_after_a_restart(profile_in, host, tmp_path):
    send_python, send_solver = host.hold_back("python.pack"), host.hold_back("solver.pack")
    with profile_in(tmp_path, host) as context:
        page = opened(context)
        page.keyboard.type("1234\n5678\n90")
        page.wait_for_function("document.querySelector('#loading progress').value > 0")
        assert [size < 100_000 for name, size in host.sent if name == "index.html"] == [True]
        check_page(page)
        send_python()
        assert played(page) == ["1234", "5678"]  # With no NumPy yet.
        assert page.input_value("#entry") == "90"
        assert not page.is_visible("#offline")
        send_solver()
        page.wait_for_selector("#offline")
        assert sum(size for _, size in host.sent) < 12_000_000
        guess(page, "12")
        game = page.url
    host.stop()
    with profile_in(tmp_path, host) as context:
        page = opened(context, game)
        assert played(page) == ["1234", "5678", "9012"]
        page.click("#hint")
        expect(page.locator(".hints")).to_be_visible()


def test_a_broken_download_can_be_tried_again(context, host):
    host.faults["library.pack"] = lambda data: data[: len(data) // 2]
    host.faults["solver.pack"] = lambda _: b"<p>Sign in to this network"
    page = opened(context, CHALLENGE)
    page.keyboard.type("1876\n")
    page.click("#retry")
    page.wait_for_selector("#broken")
    del host.faults["library.pack"]
    page.click("#retry")
    assert played(page) == ["1876"]
    page.press("#hint", "Enter")
    expect(page.locator("#message.refusal")).to_be_visible()
    guess(page, "1596")
    del host.faults["solver.pack"]
    page.press("#hint", "Enter")
    expect(page.locator(".hints")).to_be_visible()
    page.wait_for_selector("#offline")
    guess(page, "1958")
    assert page.is_visible(".clues .won")


def next_build(folder):
    """Build the site again, from packs that differ in their bytes. Returns the build's name."""
    unpacked = {path.stem: gzip.decompress(path.read_bytes()) for path in SITE.glob("*/*.pack")}
    write_site(folder, {name: gzip.compress(data, 0) for name, data in unpacked.items()})
    return next(folder.glob("*/worker.js")).parent.name


def test_a_new_build_beside_an_old_tab_loses_nothing(context, host, tmp_path):
    old = opened(context, CHALLENGE)
    old.wait_for_selector("#offline")
    guess(old, "1876")
    name, host.folder = next_build(tmp_path / "new"), tmp_path / "new"
    host.faults["solver.pack"] = lambda data: data[:-1]  # Still being uploaded.
    assert old.evaluate(UPDATE) == "redundant"
    del host.faults["solver.pack"]
    assert old.evaluate(UPDATE) == "activated"
    host.stop()

    new = opened(context, old.url)
    assert played(new) == ["1876"]
    assert name in new.workers[0].url
    assert name not in old.workers[0].url
    guess(new, "1596")
    guess(old, "1956")  # From a page that is out of date, so it is not played.
    assert played(old) == ["1876", "1596"]
    old.press("#hint", "Enter")
    expect(old.locator(".hints")).to_be_visible()

    # While one tab cannot store its moves, the other stores a game of its own.
    new.workers[0].evaluate(REFUSE_WRITES)
    start_a_game(new)
    guess(new, "0123", "4567")
    assert new.is_visible("#not-stored")
    start_a_game(old)
    guess(old, "9876")
    new.workers[0].evaluate(ALLOW_WRITES)
    guess(new, "8901")
    assert not new.is_visible("#not-stored")
    game = new.url
    new.close()
    assert games_in_history(old) == 3
    old.goto(game)
    assert played(old) == ["0123", "4567", "8901"]


def test_a_browser_that_refuses_all_storage_is_told_and_plays(profile_in, host, tmp_path):
    (tmp_path / "Default").mkdir()
    block_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(block_site_data))
    with profile_in(tmp_path, host) as context:
        page = opened(context, CHALLENGE)
        guess(page, "1876", "1958")
        assert page.is_visible(".clues .won")
        assert page.is_visible("#not-stored")
        check_page(page)
        assert games_in_history(page) == 1


def test_a_browser_that_is_too_old_is_told_so(context, host):
    context.add_init_script("delete window.DecompressionStream")
    page = opened(context)
    assert page.is_visible("#too-old")
    assert not page.is_visible(".keypad")
    assert page.workers == []


def test_the_licences_are_shipped():
    text = (SITE / "licences.txt").read_text()
    for words in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy", "Pallets":
        assert words in text
