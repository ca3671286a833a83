"""The static site in Chromium, beside bare Pyodide. It needs `make site` and `make test` first."""

import gzip
import os
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
RUNS = 7
WAIT_MS = 60_000
DAYS = (f"2026-01-{day:02}" for day in range(1, 32))  # Each visit needs a daily not yet played.
PYODIDES_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm", ".zip": "application/zip"}
SLOW = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": -1}

# Each gives milliseconds, by the page's own clock.
BARE = """(limit) => new Promise((done, fail) => {
  setTimeout(fail, limit, "Bare Pyodide did not start.");
  const worker = new Worker("bare.js", { type: "module" });
  worker.onmessage = () => done(performance.now());
  worker.onerror = (error) => fail(error.message);
})"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
postMessage("ready");"""
UNTIL_ANSWERED = """([action, limit]) => new Promise((done, fail) => {
  setTimeout(fail, limit, `No answer to: ${action}`);
  const started = action ? performance.now() : 0;
  eval(action);
  const look = () => document.querySelector(".waiting") || done(performance.now() - started);
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(() => setTimeout(look)).observe(document, changes);
})"""
STEPS = {
    "A guess": "guess.click()",
    "History, the first time": "location.hash = '/history'",
    "A new game": "location.hash = '/?rules=strict'",
    "The first hint, which loads NumPy": "hint.click()",
    "The solver, the first time": "location.hash = '/solve?clues=1234+1B2C'",
    "Statistics": "location.hash = '/stats'",
}


def in_chromium() -> None:
    sys.path.append(str(ROOT / "tests"))
    from browsing import chromium_options
    from playwright.sync_api import sync_playwright
    from static_host import TYPES, hosting

    with TemporaryDirectory() as folder, hosting() as host, sync_playwright() as playwright:
        host.folder = shutil.copytree(ROOT / "site", Path(folder, "site"))
        with hosting() as bare_host:
            bare_host.folder = _bare_pyodide(Path(folder, "bare"))
            bare_host.types = TYPES | PYODIDES_TYPES
            profile = Path(folder, "profile")
            context = playwright.chromium.launch_persistent_context(profile, **chromium_options())
            context.set_default_timeout(WAIT_MS)
            page = context.new_page()
            send_solver = host.hold_back("solver.bin")
            page.goto(f"{host.url}#/daily")
            page.keyboard.type("1234\n")
            page.wait_for_selector(".clues li:not(.unscored)")
            print(f"First screen {host.sent[0][1] / 1000:.0f} KB (target 100); ", end="")
            print(f"a daily {sum(size for _, size in host.sent) / 1e6:.2f} MB (target 6); ", end="")
            send_solver()
            page.wait_for_selector("#offline")
            print(f"whole download {sum(size for _, size in host.sent) / 1e6:.1f} MB (target 12)")
            page.close()
            runs = [_visit(context, host.url, bare_host.url) for _ in range(RUNS)]
            browser = playwright.chromium.launch(**chromium_options())
            first = median(_first_score(browser, host.url) for _ in range(RUNS)) / 1000
    print(f"A first visit's first score at 1.6 Mbit/s: {first:.2f} s (target 1.5)")
    ratio = median(run["A daily's first guess"] / run["Bare Pyodide"] for run in runs)
    print(f"Medians of {RUNS} return visits, with a load average of {os.getloadavg()[0]:.1f}.")
    print(f"A daily's first guess takes {ratio:.2f} times bare Pyodide.")
    for name in runs[0]:
        print(f"{name}: {median(run[name] for run in runs) / 1000:.3f} s")


def _first_score(browser, url: str) -> float:
    with browser.new_page() as page:
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW)
        page.goto(url, wait_until="domcontentloaded")
        page.keyboard.type("1234\n")
        assert page.locator(".clues li:not(.unscored)").count() == 1
        return page.evaluate("performance.now()")


def _visit(context, url: str, bare_url: str) -> dict[str, float]:
    with context.new_page() as page:
        page.goto(bare_url)
        times = {"Bare Pyodide": page.evaluate(BARE, WAIT_MS)}
    with context.new_page() as page:
        page.goto(f"{url}#/daily?date={next(DAYS)}")
        page.keyboard.type("1234\n")
        times["A daily's first guess"] = page.evaluate(UNTIL_ANSWERED, ["", WAIT_MS])
        assert page.locator(".clues li:not(.unscored)").count() == 1
        page.keyboard.type("5678")
        for name, step in STEPS.items():
            page.wait_for_timeout(600)  # Sooner would be taken for a double tap.
            times[name] = page.evaluate(UNTIL_ANSWERED, [step, WAIT_MS])
        return times


def _bare_pyodide(folder: Path) -> Path:
    """Pyodide as it comes, but with the site's compiled standard library."""
    shutil.copytree(ROOT / "build/site/node_modules/pyodide", folder)
    library = next(ROOT.glob("site/*/library.bin")).read_bytes()
    (folder / "python_stdlib.zip").write_bytes(gzip.decompress(library))
    (folder / "index.html").write_text("<!doctype html>")
    (folder / "bare.js").write_text(BARE_WORKER)
    return folder
