"""In a terminal, what could not be read is asked about."""

import pytest
from support import CASES, finish, in_terminal

SAMPLES = CASES / "pasted-2"


def answer(file, *questions_and_replies, flags=()):
    terminal = in_terminal("solve", "--seconds", "0", "--file", str(SAMPLES / file), *flags)
    for question, reply in questions_and_replies:
        terminal.expect_exact(question)
        terminal.sendline(reply)
    return finish(terminal)


def test_each_open_line_is_asked_about_until_it_is_answered_or_skipped():
    replies = [("597", "1B0C"), ("538", "3 1"), ("538", "1 cow"), ("751", "0 2"), ("269", "none")]
    asked = [(f"Score of {guess} (Enter to skip): ", reply) for guess, reply in replies]
    screen, status = answer("lock-spanish.txt", *asked, ("Score of 614 (Enter to skip): ", ""))
    assert status == 0
    assert "538  0 bulls and 1 cow" in screen.replace("\x1b[0m", "")
    assert 'Line 6: "614 Una cifra' in screen


@pytest.mark.parametrize(
    ("file", "choice", "secret"),
    [("log-legend-found-placed.txt", "3", "072"), ("log-second-game-korean.txt", "1", "582")],
)
def test_a_doubt_about_the_whole_text_is_asked_once(file, choice, secret):
    screen, status = answer(file, ("Choose (1-3): ", "x"), ("Choose (1-3): ", choice))
    assert (status, f"1 code fits: {secret}" in screen) == (0, True)


def test_json_asks_nothing_and_lists_every_open_line():
    screen, status = answer("lock-spanish.txt", flags=["--json"])
    assert (status, screen.count("I don't know the word")) == (2, 5)
