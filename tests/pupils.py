"""Makes up pupils' programs: ways to keep the secret, to ask and to print, and at most one slip."""

import itertools
import json
import random
import re
import subprocess
import sys
import textwrap
from typing import NamedTuple

from bullscows.classroom.checks.wording import WELCOME
from bullscows.rules import NAMED_RULES, Rules

# The options of `mark` for each variant, and its rules.
VARIANTS = {
    "classic": ("--assignment classic", Rules()),
    "strict": ("--assignment strict", NAMED_RULES["strict"]),
    "three": ("--assignment classic --length 3 --digits 1-9", Rules(3, "1-9")),
    "limited": (
        "--assignment classic --no-leading-zero --max-guesses 7",
        Rules(leading_zero=False, max_guesses=7),
    ),
}

# Statements that keep what draw() gives, and an expression that gives it back as a string.
KEEPING = {
    "string": ("code = draw()", "code"),
    "numbers": ("code = [int(d) for d in draw()]", "''.join(map(str, code))"),
    "backwards": ("code = tuple(draw()[::-1])", "''.join(code[::-1])"),
    "number": ("code = int(draw())", "str(code).zfill(N)"),
    "by_digit": ("code = {d: n for n, d in enumerate(draw())}", "''.join(code)"),
    "nested": ("state = {'won': 0, 'game': [7, {'code': draw()}]}", "state['game'][1]['code']"),
    "deque": ("import collections\ncode = collections.deque(draw())", "''.join(code)"),
    "bytes": ("code = bytearray(draw(), 'ascii')", "code.decode()"),
    "spaced": ("code = ' '.join(draw())", "code.replace(' ', '')"),
    "closure": ("peek = (lambda code: lambda: code)(draw())", "peek()"),
    "default": ("def peek(code=draw()):\n    return code", "peek()"),
    "partial": ("import functools\npeek = functools.partial(str, draw())", "peek()"),
    "generator": (
        "def tell(code):\n    while 1: yield code\nteller = tell(draw())",
        "next(teller)",
    ),
    "slots": (
        "class Box:\n    __slots__ = 'code',\nbox = Box()\nbox.code = draw()",
        "box.code",
    ),
    "class": ("class Game:\n    code = draw()", "Game.code"),
    "namespace": ("import types\ngame = types.SimpleNamespace(code=draw())", "game.code"),
    "pegs": (
        "class Peg:\n    def __init__(self, d): self.digit, self.name = d, 'peg'\n"
        "pegs = [Peg(d) for d in draw()]",
        "''.join(peg.digit for peg in pegs)",
    ),
    "variables": ("x, y, z, w = (draw() + ' ')[:4]", "(x + y + z + w).strip()"),
    "first_of_all": (
        "pool = list(draw())\npool += [d for d in DIGITS if d not in pool]",
        "''.join(pool[:N])",
    ),
    "slowly": ("code = [draw(), *(n for n in range(6000))][0]", "code"),
    "after_a_draft": (
        "draft = code = draw()\nif random.random() < 0.2:\n    draft, code = '1' * N, draw()",
        "code",
    ),
}

# The body of ask(turn), which gives a legal guess or exit. refuse(entry) prints what is wrong.
ASKING = {
    "loop": "while True:\n    entry = input(prompt(turn))\n    if not refuse(entry): return entry",
    "again": "entry = input(prompt(turn))\nwhile refuse(entry):\n"
    "    entry = input(prompt(turn))\nreturn entry",
    "recursion": "entry = input(prompt(turn))\nreturn ask(turn) if refuse(entry) else entry",
    "readline": "while True:\n    print(prompt(turn), end='', flush=True)\n"
    "    entry = sys.stdin.readline().strip()\n    if not refuse(entry): return entry",
    "bare_except": "while True:\n    try:\n        entry = input(prompt(turn))\n"
    "        assert not refuse(entry)\n        return entry\n    except:\n        pass",
}

# What stands around the game, which is play().
FRAMES = {
    "once": "play()",
    "name": "name = input('Your name? ')\nprint('Hello', name)\nplay()\ninput('Press Enter')",
    "again": "play()\nwhile input('Again? (y/n) ') == 'y':\n    play()",
    "for_ever": "while True:\n    play()",
    "menu": "while (choice := input('1 Rules  2 Play  3 Leave: ')) != '3':\n"
    "    if choice == '2': play()\n    if choice == '1': print('A bull is in place.')",
    "rewrapped": "import io, os\nos.system('cls')\n"
    "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nplay()",
}

# Statements that show b bulls and c cows for the guess g.
PRINTING = {
    "label_after": "print(b, 'bulls and', c, 'cows')",
    "cows_first": "print(f'Cows: {c}  Bulls: {b}')",
    "four_lines": "print('Bulls:', b, 'Cows:', c, sep='\\n')",
    "words": "W = 'no one two three four'.split()\n"
    "print(W[b], 'bull' + 's' * (b != 1), 'and', W[c], 'cow' + 's' * (c != 1))",
    "no_zeros": "if b: print('Bulls', b)\nif c: print('Cows', c)\nif not b + c: print('Nothing')",
    "turn_label": "print(f'Guess {turn}: {list(g)} has {b} bulls, {c} cows')",
    "history": "rows.append(f'{g}   {b}   {c}')\nprint('Guess Bulls Cows', *rows, sep='\\n')",
    "colours": "print(f'\\033[32m{b} BULLS\\033[0m, \\033[33m{c} COWS\\033[0m')",
    "taunts": "print(random.choice(['Nice one!', 'Holy cow.']))\nprint(b, 'bulls', c, 'cows')",
    "letters": "print(f'{b}A{c}B')",
    "tally": "print('Result:', 'Bull ' * b + 'Cow ' * c)",
    "places": "print(b, 'in the right place and', c, 'in the wrong place')",
    "german": "print('Kühe:', c, '- Bullen:', b)",
    "chinese": "print(f'{b}头公牛，{c}头母牛')",
    "russian": "print(f'Быков: {b}, коров: {c}')",
    "unknown": "print(f'Sonnit: {b}, lehmät: {c}')",
}

TEMPLATE = """\
import random, sys
N, DIGITS, LIMIT = {rules.length}, "{rules.digits}", {limit}
def draw():
    code = "".join(random.sample(DIGITS, N))
    return draw() if code[0] == "0" and {no_first_zero} else code
def prompt(turn):
    return {prompt}
def refuse(entry):
    if entry == "exit":
        return False
    if len(entry) != N or not entry.isdigit():
        print("No:", entry.upper(), "is not", N, "digits")
        return True
    if len(set(entry)) != N:
        print("Your guess should not contain repeating digits")
        return True
def ask(turn):
{asking}
def play():
    print({welcome!r})
{keeping}
    turn, rows = 1, []
    while turn <= LIMIT:
        g = ask(turn)
        if g == "exit":
            print("It was", {secret})
            return
        b = sum(g[n] == {secret}[n] for n in range(N))
        c = sum(g[n] in {secret} for n in range(N)) - b
{printing}
        if g == {secret}:
            print({won}, turn, "guesses")
            return
        turn += 1
    print("Sorry You ran out of guesses!!")
    print("The correct number was:", {secret})
{frame}
"""


class Slip(NamedTuple):
    """A change to the program, the checks that it breaks, and the variants that it is wrong for.

    `old` must stand exactly once in the program.
    """

    old: str
    new: str
    checks: str
    variants: str = "classic strict three limited"


OPEN_GAMES, LIMITED = "classic three limited", "strict limited"
SLIPS = {
    "same_secret": Slip(r"def draw\(\):", "def draw():\n    random.seed(3)", "secret"),
    "secret_repeats": Slip(r"random.sample\(DIGITS, N\)", "random.choices(DIGITS, k=N)", "secret"),
    "never_9_last": Slip(r"draw\(\) if code", 'draw() if code[-1] == "9" or code', "secret"),
    "secret_shown": Slip(r"turn, rows = 1, \[\]", r"\g<0>\n    print('debug', SECRET)", "secret"),
    "swapped": Slip(r"\) - b\n", r"\g<0>        b, c = c, b\n", "scores"),
    "cows_with_bulls": Slip(r"\) - b\n", ")\n", "scores"),
    "cows_skip_last": Slip(r"\) - b\n", r"\g<0>        c -= g[-1] in SECRET[:-1]\n", "scores"),
    "bulls_add_up": Slip(
        r"\) - b\n", r"\g<0>        b = total = b + (total if turn > 1 else 0)\n", "scores"
    ),
    "takes_repeats": Slip(r"len\(set\(entry\)\) != N", "False", "repeats"),
    "takes_far_repeats": Slip(r"len\(set\(entry\)\) != N", "entry[0] in entry[1:]", "repeats"),
    "silent_repeats": Slip(r'print\("Your guess should.*', "pass", "repeats"),
    "scores_repeats_too": Slip(r'(repeating digits"\)\n) +return True\n', r"\1", "repeats"),
    "takes_letters": Slip(r" or not entry.isdigit\(\)", "", "length", OPEN_GAMES),
    "takes_11234": Slip(r"len\(entry\) != N", "len(entry) < N", "length", OPEN_GAMES),
    "empty_crashes": Slip(r"def refuse\(entry\):", r"\g<0>\n    entry[0]", "length", OPEN_GAMES),
    "no_first_zero": Slip(
        r"if len\(entry\)", "if entry[:1] == '0' or len(entry)", "zero", "classic"
    ),
    "goes_on_after_a_win": Slip(r'(turn, "guesses"\)\n) +return\n', r"\1", "win"),
    "near_miss_wins": Slip(r"if g == SECRET:", "if g[1:] == SECRET[1:]:", "win"),
    "any_order_wins": Slip(r"if g == SECRET:", "if sorted(g) == sorted(SECRET):", "win"),
    "never_wins": Slip(r"if g == SECRET:", "if list(g) == SECRET:", "win"),
    "no_success": Slip(r'print\(.*, turn, "guesses"\)', "print(turn)", "win", OPEN_GAMES),
    "win_crashes": Slip(r', turn, "guesses"', " + turn", "win"),
    "one_turn_less": Slip(r"turn <= LIMIT", "turn < LIMIT", "limit", LIMITED),
    "one_turn_more": Slip(r"turn <= LIMIT", "turn <= LIMIT + 1", "limit", LIMITED),
    "loss_keeps_secret": Slip(r'print\("The correct.*', "pass", "limit", LIMITED),
    "has_a_limit": Slip(r"turn <= LIMIT", "turn <= 20", "limit", "classic three"),
    "exit_keeps_secret": Slip(r'print\("It was".*', 'print("Bye")', "exit", OPEN_GAMES),
    "exit_only_first": Slip(
        r'if g == "exit":', 'if g == "exit" and turn == 1:', "exit", OPEN_GAMES
    ),
    "count_too_high": Slip(r', turn, "guesses"', ', turn + 1, "guesses"', "count", OPEN_GAMES),
    "count_too_low": Slip(r', turn, "guesses"', ', turn - 1, "guesses"', "count", OPEN_GAMES),
    "no_count": Slip(r', turn, "guesses"', "", "count", OPEN_GAMES),
    "misspelt": Slip(r"Congratulations", "Congratulation", "wording", "strict"),
    "prompt_from_0": Slip(r"number \{turn\}", "number {turn - 1}", "wording", "strict"),
}


class Pupil(NamedTuple):
    name: str
    variant: str
    source: str
    wrong: set[str]  # The checks that should not pass.


def pupils(count, seed=0):
    """So many programs, one in three of them right. Each way and each slip comes in its turn."""
    chance = random.Random(seed)

    def in_turn(names):
        while True:
            yield from chance.sample(list(names), len(names))

    ways = zip(*map(in_turn, (KEEPING, ASKING, FRAMES, PRINTING)), strict=True)
    slips = in_turn(SLIPS)
    for number, way in enumerate(itertools.islice(ways, count)):
        slip = next(slips) if number % 3 else None
        variant = chance.choice(SLIPS[slip].variants.split() if slip else list(VARIANTS))
        if slip == "empty_crashes" and way[1] == "bare_except":  # That would hide the error.
            way = way[0], "loop", *way[2:]
        name = "-".join([str(number), slip or "right", variant, *way])
        wrong = set(SLIPS[slip].checks.split()) if slip else set()
        yield Pupil(name, variant, _source(variant, *way, slip), wrong)


def _source(variant, keeping, asking, frame, printing, slip):
    rules, is_strict = VARIANTS[variant][1], variant == "strict"
    source = TEMPLATE.format(
        rules=rules,
        limit=rules.max_guesses or 10**6,
        no_first_zero=not rules.leading_zero,
        prompt="f'Enter guess number {turn}: '" if is_strict else "'Your guess, or exit: '",
        welcome="\n".join(WELCOME) if is_strict else "Bulls and Cows! 1 bull is 1 digit in place.",
        won='"Congratulations You Won!!"' if is_strict else '"Well done! That took"',
        asking=textwrap.indent(ASKING[asking], " " * 4),
        keeping=textwrap.indent(KEEPING[keeping][0], " " * 4),
        printing=textwrap.indent(
            "print('Bulls =', b, 'Cows =', c)" if is_strict else PRINTING[printing], " " * 8
        ),
        frame=FRAMES[frame],
        secret="SECRET",
    )
    if slip:
        source, changes = re.subn(SLIPS[slip].old, SLIPS[slip].new, source)
        assert changes == 1, slip
    return source.replace("SECRET", KEEPING[keeping][1])


def marked(made_up, folder):
    """Mark these pupils in this folder, and give each one's row of the JSON, by name."""
    rows = {}
    for variant, (options, _) in VARIANTS.items():
        (folder / variant).mkdir()
        for pupil in made_up:
            if pupil.variant == variant:
                (folder / variant / f"{pupil.name}.py").write_text(pupil.source, "utf-8")
        command = [sys.executable, "-m", "bullscows", "mark", variant, *options.split(), "--json"]
        output = subprocess.run(command, cwd=folder, capture_output=True).stdout
        rows |= {row["pupil"]: row for row in json.loads(output)["files"]}
    return rows


def is_misjudged(pupil, row):
    """Whether a check fails that the slip does not break, or one that it breaks passes."""
    wrong_verdict = {True: "pass", False: "fail"}
    return any(c["verdict"] == wrong_verdict[c["name"] in pupil.wrong] for c in row["checks"])
