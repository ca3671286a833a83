"""Running bots for `strategy`: their table, and one game."""

import io
import math
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import click

from bullscows.analysis.bots import Measured
from bullscows.analysis.strategy import Report, best_at_hand
from bullscows.classroom.downloads.classes import submissions
from bullscows.classroom.downloads.submissions import Submission
from bullscows.classroom.findings import Doubt, NoSandbox
from bullscows.classroom.inside import contest
from bullscows.classroom.inside.script import Script
from bullscows.classroom.inside.world import replaced
from bullscows.classroom.playing.replies import plain
from bullscows.classroom.protocol import Runner
from bullscows.cli.display import progress_display, show_table
from bullscows.cli.files import write_file
from bullscows.cli.mark import in_sandboxes
from bullscows.cli.terminal import say, show_clues, show_json
from bullscows.files.spreadsheet import Cell, csv_text
from bullscows.rules import Clue, Rules, score
from bullscows.solver.tree import Strategy
from bullscows.text.words import plural, visible
from bullscows.work.budget import Progress

FIGURES = ["total", "expected", "worst"]
RANKING_FILE = rf"file,{','.join(FIGURES)},notes\r?\n"
LEAST_SECONDS_IN_ALL = 3600
TRUST = "The sandbox has only the standard library. To run a bot that you trust, add --trust."


class BotResult(NamedTuple):
    """How a bot did: against every secret, or in one game, whose clues these are."""

    file: str
    measured: Measured | None
    clues: list[Clue]
    fault: str | None


def run_bots(
    names: tuple[str, ...], rules: Rules, secret: str | None, seconds: float | None, jobs: int
) -> list[BotResult]:
    """Measure these bots in sandboxes or, with no `seconds`, in this process."""
    entries = submissions(names)

    def tell(kind: str, text: str) -> None:
        if len(entries) == 1 and kind == "printed":
            click.echo(plain(text), err=True, nl=False)
        elif len(entries) == 1 and kind == "step":
            progress(f"{visible(text)}, asking the bot")

    def measure(work: Submission, runner: Runner | None = None) -> BotResult:
        if work.error:
            return BotResult(work.path, None, [], work.error)
        main = max(work.programs, key=lambda name: b"def guess" in work.files[name])
        file, arguments = work.programs[main], {"rules": rules.to_json(), "secret": secret}
        try:
            if not runner:
                return _read(file, _trusted(Path(file), rules, secret, progress), rules, secret)
            job = {"name": "measure", "main": main, "seconds": seconds, "arguments": arguments}
            result = _read(file, runner(job), rules, secret)
            if result.fault and (notes := work.encoding_notes(result.fault)):
                return result._replace(fault="\n".join([result.fault, *notes]))
            return result
        except Doubt as stop:
            return BotResult(file, None, [], f"The bot was stopped.\n{stop.why}")
        except NoSandbox:
            raise
        except (LookupError, TypeError, ValueError):  # A bot can spoil what its sandbox reports.
            return BotResult(file, None, [], "What it did could not be followed.")

    with progress_display() as progress:
        if seconds is None:
            return [*map(measure, entries)]
        in_all = max(LEAST_SECONDS_IN_ALL, 60 * seconds)
        return in_sandboxes(entries, measure, in_all, jobs, progress, tell)


def _read(file: str, result: dict[str, Any], rules: Rules, secret: str | None) -> BotResult:
    """What `contest.measure` found. The figures come from replaying the tree here."""
    if result.get("fault"):
        fault = f"{result['step'] or 'At the start'}, the bot was stopped.\n{result['fault']}"
        return BotResult(file, None, [], plain(fault))
    if "tree" in result:
        (strategy := Strategy(rules, result["tree"])).replay()
        measured = Measured(strategy, bool(result["random"]), bool(result["stateful"]))
        return BotResult(file, measured, [], None)
    clues = [Clue(guess, score(secret or "", guess)) for guess in result["guesses"]]
    failure = result.get("failure") and plain(result["failure"])
    return BotResult(
        file, None, clues, f"{failure}\n{TRUST}" if result.get("needs_more") else failure
    )


def _trusted(path: Path, rules: Rules, secret: str | None, progress: Progress) -> dict[str, Any]:
    """Measure a bot in this process. Only the files beside it are loaded afresh for each game."""
    path = path.absolute()
    script = Script(path, lambda file: Path(file).parent == path.parent)
    beside = {"path": [*sys.path, str(path.parent)], "dont_write_bytecode": True}
    with replaced({sys: {**beside, "stdin": io.StringIO()}}), redirect_stdout(sys.stderr):
        result = contest.measure(script, rules, secret, lambda step: progress(f"{step}, asking"))
    script.forget()
    return result | {"needs_more": False}


def show_game(result: BotResult, rules: Rules, secret: str, as_json: bool) -> None:
    if as_json:
        clues = [clue.to_json() for clue in result.clues]
        show_json(
            {"rules": rules.to_json(), "secret": secret, "clues": clues, "fault": result.fault}
        )
        return
    show_clues(result.clues, rules)
    found = f"{visible(result.file)} finds {secret} in {plural(len(result.clues), 'guess')}."
    for line in (result.fault or found).splitlines():
        say(line)


def remarks(report: Report) -> list[str]:
    """What a reader of a bot's figures should know."""
    found = []
    if report.random:
        found.append("It chooses at random, so this is one sample.")
    if report.stateful:
        found.append("It keeps state, so it was measured game by game.")
    return found


def show_ranking(results: list[BotResult], rules: Rules, csv: str | None, as_json: bool) -> None:
    """Bots beside best play: the best first, and those that failed last."""

    def report(result: BotResult) -> Report:
        if bot := result.measured:
            return Report.of(bot.strategy, random=bot.random, stateful=bot.stateful)
        return Report(rules, rules.size, fault=result.fault)

    def text(cell: Cell) -> str:
        return f"{cell:.3f}" if isinstance(cell, float) else str(cell or "")

    ranked = [(result.file, report(result)) for result in results]
    ranked.sort(key=lambda pair: pair[1].total or math.inf)
    best = best_at_hand(rules)
    if csv is not None:
        table = csv_text([["file", *FIGURES, "notes"], *(_cells(*each) for each in ranked)])
        write_file(csv, table, RANKING_FILE)
    if as_json:
        keys = [*FIGURES, "random", "stateful"]
        bots = [
            {"file": file, **{key: getattr(each, key) for key in keys}, "error": each.fault}
            for file, each in ranked
        ]
        show_json({"rules": rules.to_json(), "optimal": best and best.total, "bots": bots})
    elif csv != "-":
        rows = [_cells(*each) for each in ([("best play", best), *ranked] if best else ranked)]
        headings = ["bot", ">total", ">average", ">worst", "notes"]
        show_table(headings, [[*map(text, row)] for row in rows])


def _cells(file: str, report: Report) -> list[Cell]:
    notes = " ".join(report.fault.splitlines() if report.fault else remarks(report))
    return [visible(file), report.total, report.expected, report.worst, notes]
