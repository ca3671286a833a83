"""Known values, and ways to run the real program."""

import json
import random
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest
from hypothesis import strategies as st

from bullscows import Clue, Rules, score
from bullscows.play.secret import nth_code
from bullscows.solver.codes import all_codes, candidates

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases"
FIXTURES = ROOT / "tests/fixtures"
OPTIMAL = json.loads((CASES / "optimal.json").read_text())
PUBLISHED = json.loads((CASES / "published.json").read_text())
PROGRAM = [sys.executable, "-m", "bullscows"]
IS_WINDOWS = sys.platform == "win32"
unix_only = pytest.mark.skipif(IS_WINDOWS, reason="It needs Unix signals, limits, modes or links")

SMALL_RULES = [
    Rules(2, "01234"),
    Rules(2, "0123", repeats=True),
    Rules(2, "01234", leading_zero=False),
    Rules(3, "0123"),
    Rules(3, "01234", leading_zero=False),
    Rules(3, "012", repeats=True),
    Rules(3, "012", repeats=True, leading_zero=False),
    Rules(3, "13579"),
    Rules(4, "0123"),
    Rules(4, "12", repeats=True),
    Rules(6, "01", repeats=True, leading_zero=False),
]


def every_code(rules):
    return [nth_code(rules, index) for index in range(rules.size)]


def fitting(rules, clues):
    return [code for code in every_code(rules) if all(clue.fits(code) for clue in clues)]


def clues_for(secret, guesses):
    return [Clue(guess, score(secret, guess)) for guess in guesses]


def games(rules, count):
    """Seeded games of random guesses, up to the point where one code is left."""
    generator, codes = random.Random(1), all_codes(rules).texts()
    for secret in generator.sample(codes, count):
        clues = []
        while len(candidates(rules, clues)) > 1:
            clues += clues_for(secret, {generator.choice(codes)} - {secret})
        yield clues


def codes_of(rules):
    return st.integers(0, rules.size - 1).map(lambda index: nth_code(rules, index))


@st.composite
def positions(draw, boards, most_clues):
    """Rules, and true clues about some secret. None of them wins."""
    rules = draw(st.sampled_from(boards))
    secret = draw(codes_of(rules))
    guesses = draw(st.lists(codes_of(rules), max_size=most_clues))
    return rules, clues_for(secret, [guess for guess in guesses if guess != secret])


def run_process(*arguments, typed="", **options):
    options.setdefault("encoding", "utf-8")
    return subprocess.run(
        [*PROGRAM, *arguments], input=typed, capture_output=True, timeout=400, **options
    )


def set_limit(name, most):
    """Lower one of this process's limits, such as RLIMIT_NOFILE, for good."""
    import resource  # Windows has none.

    resource.setrlimit(getattr(resource, name), (most, most))


def in_terminal(*arguments, program=PROGRAM):
    if IS_WINDOWS:
        pytest.skip("It needs a Unix terminal.")
    return pexpect.spawn(program[0], [*program[1:], *arguments], encoding="utf-8", timeout=60)


def finish(terminal):
    """What is left on the screen, and the exit status."""
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert "Traceback" not in terminal.before
    return terminal.before, terminal.exitstatus


@contextmanager
def serving(*arguments, **options):
    """A real server on a free loopback port: its process and its address."""
    command = [*PROGRAM, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def submit(client, page, headers=None, **fields):
    """Send the form of this page, as a browser without scripts would."""
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    address = page.request.full_path
    return client.post(address, data=hidden | fields, headers=headers, follow_redirects=True)
