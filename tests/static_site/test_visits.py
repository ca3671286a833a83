"""Arriving, leaving and coming back, and what can go wrong on the way."""

import gzip
import json

from browsing import check_page, guess, settle
from playwright.sync_api import expect
from static_host import SITE
from support import FIXTURES
from visiting import CHALLENGE, games_in_history, opened, played

from bullscows.static_site.building.site import write_site

REFUSE_WRITES = """() => { self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (_, key) {
    if (key !== 'stamp') return;
    const error = new DOMException('', 'QuotaExceededError');
    Object.defineProperty(this.transaction, 'error', { value: error });
    this.transaction.abort() } }"""
# As Safari does to a tab that has been in the background, for so many tries.
LOSE_STORAGE = """(tries) => { const { open } = IDBFactory.prototype;
  indexedDB.open = (name) => {
    if (tries-- > 0) throw new DOMException('Connection lost.', 'UnknownError');
    return open.call(indexedDB, name) } }"""
PUT_BACK = """async ({ name, version, store, stamp, file, localStorage: items }) => {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    const games = opening.result.createObjectStore(store);
    games.put(new Uint8Array(file), "file");
    games.put(stamp, "stamp");
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
  Object.assign(localStorage, items);
}"""
CLEAR_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
OFFLINE_CLAIM = "#menu [href='licences.txt'] small"
ALLOW_WRITES = "() => { IDBObjectStore.prototype.put = self.put }"
# Looks for a new build, as a browser does at each visit, and gives the end of its service worker.
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (!["activated", "redundant"].includes(installing.state)) {
    await new Promise((changed) => (installing.onstatechange = changed));
  }
  return installing.state;
}"""


def start_a_game(page):
    page.goto("#/")
    expect(page.locator(".clues li")).to_have_count(0)
    settle(page)


def test_a_first_visit_then_offline_after_a_restart(profile_in, host, tmp_path):
    send_python, send_solver = host.hold_back("python.bin"), host.hold_back("solver.bin")
    with profile_in(tmp_path, host) as context:
        page = opened(context)
        page.keyboard.type("1234\n5678\n90")
        page.wait_for_function("document.querySelector('#loading progress').value > 0")
        assert [size < 100_000 for name, size in host.sent if name == "index.html"] == [True]
        check_page(page)
        send_python()
        assert played(page) == ["1234", "5678"]  # With no NumPy yet.
        assert page.input_value("#entry") == "90"
        assert sum(size for _, size in host.sent) < 6_000_000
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
    host.faults["library.bin"] = lambda data: data[: len(data) // 2]
    host.faults["solver.bin"] = lambda _: b"<p>Sign in to this network"
    page = opened(context, CHALLENGE)
    page.keyboard.type("1876\n")
    page.click("#retry")
    page.wait_for_selector("#broken")
    del host.faults["library.bin"]
    page.click("#retry")
    assert played(page) == ["1876"]
    page.press("#hint", "Enter")
    page.wait_for_selector("#no-solver")
    guess(page, "1596")
    assert not page.is_visible("#no-solver")
    crack = opened(context, "#/crack")
    crack.wait_for_selector("#no-solver")
    del host.faults["solver.bin"]
    crack.click("#no-solver button")
    crack.wait_for_selector(".asked")
    page.press("#hint", "Enter")
    expect(page.locator(".hints")).to_be_visible()
    page.wait_for_selector(f"{OFFLINE_CLAIM}:not([hidden])", state="attached")
    guess(page, "1958")
    assert page.is_visible(".clues .won")


def test_a_wait_for_the_solver_blocks_nothing_and_splits_no_game(context, host):
    send_solver = host.hold_back("solver.bin")
    page = opened(context, CHALLENGE)
    guess(page, "1876")
    page.press("#hint", "Enter")
    page.wait_for_selector("#loading")
    guess(page, "1596")
    game = page.url
    page.goto("#/evil")
    page.wait_for_selector(".board.new")
    page.keyboard.type("0123\n")
    expect(page.locator(".unscored")).to_have_count(1)
    page.wait_for_selector("#no-solver")  # The download has timed out.
    assert games_in_history(page) == 1

    page.goto(game)
    page.press("#hint", "Enter")
    other = opened(context, game)
    guess(other, "1956")
    send_solver()
    page.evaluate("document.querySelector('#no-solver:not([hidden]) button')?.click()")
    assert played(page) == ["1876", "1596", "1956"]
    assert games_in_history(page) == 1
    page.goto("#/evil")  # The guess that was left there has waited.
    expect(page.locator(".clues li:not(.unscored) .code")).to_have_text(["0123"])


def test_offline_is_claimed_only_while_it_is_true(context, host):
    page = opened(context)
    page.wait_for_selector("#offline")
    settle(page)
    page.evaluate(CLEAR_CACHES)
    send = host.hold_back("python.bin")
    page.press(".opener summary", "Enter")
    expect(page.locator(OFFLINE_CLAIM)).to_be_hidden()
    send()
    expect(page.locator(OFFLINE_CLAIM)).to_be_visible()
    host.stop()
    opened(context, "#/crack").wait_for_selector(".asked")


def test_another_program_on_the_same_port_is_not_hidden(context, host, tmp_path):
    page = opened(context)
    page.wait_for_selector("#offline")
    (tmp_path / "index.html").write_text("<link rel=icon href=data:,><h1>Another program</h1>")
    host.folder = tmp_path
    assert opened(context).inner_text("h1") == "Another program"


def test_the_released_sites_storage_opens_and_a_lost_connection_is_not_called_full(context):
    stored = json.loads((FIXTURES / "static-site-v3.json").read_text())
    page = opened(context, "licences.txt")
    page.evaluate(PUT_BACK, stored | {"file": [*(FIXTURES / "static-site-v3.sqlite").read_bytes()]})
    page.goto(stored["address"].replace("#", "./#"))
    assert played(page) == ["0123", "4567"]
    assert page.is_visible(".hints")
    assert page.get_attribute("#key-7", "data-mark") == "out"

    page.workers[0].evaluate(LOSE_STORAGE, 1)
    guess(page, "8901")
    assert not page.is_visible("#notices .refusal:not([hidden])")
    page.workers[0].evaluate(LOSE_STORAGE, 4)
    guess(page, "2345")
    assert page.is_visible("#cut-off")
    assert not page.is_visible("#not-stored")
    guess(page, "6789")
    assert not page.is_visible("#cut-off")
    page.reload()
    assert len(played(page)) == 5
    assert games_in_history(page) == 2


def test_webkit_gets_no_garbage_collected_module(profile_in, host, tmp_path):
    ipad = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
    trampoline = """() => { const { HEAP32, __PyRuntime: runtime, ...python } = pyodide._module;
      return HEAP32[(runtime + HEAP32[python.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4] }"""
    for agent in None, ipad:
        with profile_in(tmp_path, host, user_agent=agent) as context:
            page = opened(context, "#/crack")
            page.wait_for_selector(".asked")
            assert (page.workers[0].evaluate(trampoline) == 0) == (agent == ipad)


def next_build(folder):
    """Build the site again, from packs that differ in their bytes. Returns the build's name."""
    unpacked = {path.stem: gzip.decompress(path.read_bytes()) for path in SITE.glob("*/*.bin")}
    del unpacked["checker"]
    write_site(folder, {name: gzip.compress(data, 0) for name, data in unpacked.items()})
    return next(folder.glob("*/worker.js")).parent.name


def test_a_new_build_beside_an_old_tab_loses_nothing(context, host, tmp_path):
    old = opened(context, CHALLENGE)
    old.wait_for_selector("#offline")
    guess(old, "1876")
    name, host.folder = next_build(tmp_path / "new"), tmp_path / "new"
    host.faults["solver.bin"] = lambda data: data[:-1]  # Still being uploaded.
    assert old.evaluate(UPDATE) == "redundant"
    del host.faults["solver.bin"]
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
    game = new.url
    games_in_history(new)
    with new.expect_download() as download:
        new.press("[href='#/export']", "Enter")
    assert game.rpartition("/")[2] in download.value.path().read_text()
    new.goto(game)
    new.wait_for_selector(".keypad")
    start_a_game(old)
    guess(old, "9876")
    new.workers[0].evaluate(ALLOW_WRITES)
    guess(new, "8901")
    assert not new.is_visible("#not-stored")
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
