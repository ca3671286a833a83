"""The command `strategy`."""

import io
import os
import sys
import time
import traceback
from contextlib import redirect_stdout
from pathlib import Path

import click

from bullscows.analysis.bots import BotFailed, load_bot
from bullscows.analysis.strategy import Report, Slip, strategy
from bullscows.cli.display import progress_display, show_histogram, show_table
from bullscows.cli.files import check_writable, read_file, write_file
from bullscows.cli.options import RuleFlags, at_most_one, json_option, rule_options
from bullscows.cli.terminal import say, show, show_json, warn
from bullscows.documents import decode
from bullscows.rules import Rules
from bullscows.solver.board import require_exact
from bullscows.solver.book import book_for
from bullscows.solver.proof import known_to_be_quick
from bullscows.solver.tree import FaultyTree, Strategy, after
from bullscows.words import plural
from bullscows.workers import WorkerDied

SLOW = (
    "This board is not known to be quick: its proof may take minutes, or many hours. "
    "Ctrl-C stops it."
)


@click.command("strategy")
@rule_options
@click.option("--recompute", is_flag=True, help="Prove the result afresh, with no book.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Cores to use (default all).")
@click.option("--output", metavar="F", help="Write the tree of guesses as JSON.")
@click.option("--check", metavar="F", help="Replay a tree against every secret.")
@click.option("--bot", metavar="F.py", help="Measure this file's guess(clues, candidates).")
@json_option
def command(
    flags: RuleFlags,
    recompute: bool,
    jobs: int | None,
    output: str | None,
    check: str | None,
    bot: str | None,
    as_json: bool,
) -> None:
    """Show how well best play does, measure a bot, or check a strategy."""
    at_most_one({"--check": check, "--bot": bot, "--recompute": recompute})
    at_most_one({"--check": check, "--output": output})
    if output is not None:
        check_writable(output)
        if bot and output != "-" and os.path.realpath(bot) == os.path.realpath(output):
            raise click.UsageError("--output would overwrite the bot. Name another file.")
    if check is not None:
        flags.refuse("--check takes the rules from the file")
        report, headline = _checked(check), "This strategy finds every secret."
    elif bot is not None:
        report, headline = _measured(bot, flags.rules()), f"{bot} finds every secret."
    else:
        report = _proved(flags.rules(), recompute, jobs or _cores())
        headline = f"Best play, proved optimal, opens with {report.tree and report.tree['guess']}."
    if output is not None and report.tree:
        write_file(output, Strategy(report.rules, report.tree).text())
    if output == "-" and report.tree:
        return
    if as_json:
        show_json(report.to_json() | {"valid": not report.fault})
    elif report.fault:
        for line in f"{'Fault: ' if check else ''}{report.fault}".splitlines():
            say(line)
    else:
        _show(report, headline)
    if report.fault:
        click.get_current_context().exit(1)


def _proved(rules: Rules, recompute: bool, jobs: int) -> Report:
    require_exact(rules)
    if (recompute or not book_for(rules).strategy) and not known_to_be_quick(rules):
        warn(SLOW)
    started = time.monotonic()
    try:
        with progress_display() as progress:
            report = strategy(rules, recompute=recompute, jobs=jobs, progress=progress)
    except WorkerDied:
        raise click.ClickException("A search process died. Try fewer --jobs.") from None
    if report.nodes:
        counts = ", ".join(f"{kind} {count:,}" for kind, count in sorted(report.nodes.items()))
        click.echo(f"Proved in {time.monotonic() - started:.1f} s ({counts}).", err=True)
    return report


def _checked(name: str) -> Report:
    """The figures are exact for this tree. Whether it is the best one is another matter."""
    read = Strategy.read(read_file(name))
    require_exact(read.rules)
    try:
        return Report.of(read)
    except FaultyTree as fault:
        return Report(read.rules, read.rules.size, exact=False, fault=str(fault))


def _measured(name: str, rules: Rules) -> Report:
    source = decode(read_file(name))
    keyboard, sys.stdin = sys.stdin, io.StringIO()  # So that input() fails, and does not wait.
    try:
        with progress_display() as progress, redirect_stdout(sys.stderr):
            return strategy(rules, load_bot(source, Path(name)), progress=progress)
    except BotFailed as failure:
        return Report(rules, rules.size, exact=False, fault=str(failure))
    except KeyboardInterrupt as stop:  # Most likely the bot is in an endless loop.
        frames = traceback.extract_tb(stop.__traceback__)
        if lines := [each.lineno for each in frames if each.filename == str(Path(name))]:
            warn(f"Stopped in {name}, line {lines[-1]}.")
        raise
    finally:
        sys.stdin = keyboard


def _show(report: Report, headline: str) -> None:
    rules = report.rules
    limit = f", in {plural(rules.max_guesses, 'guess')}" if rules.max_guesses else ""
    hard = ", in hard mode" * rules.hard
    say(f"{plural(report.codes, 'code')}: {rules.code_in_words}{limit}{hard}.", dim=True)
    say(headline, bold=True)
    if report.best_play:
        _show_beside(report, report.best_play)
        if report.total == report.optimal:
            say("That is best play: no strategy does better.")
        elif report.slip:
            say(_slip_in_words(report.slip))
        return
    say(f"Average: {report.expected:.3f} guesses (total {report.total})")
    say(f"Worst case: {plural(len(report.histogram), 'guess')}")
    say("Secrets by the guesses that they take:")
    show_histogram(report.histogram)


def _show_beside(bot: Report, best: Report) -> None:
    def column(report: Report) -> list[str]:
        counts = [*report.histogram, *[0] * (longest - len(report.histogram))]
        return [f"{report.expected:.3f}", *map(str, [report.total, report.worst, *counts])]

    longest = max(len(bot.histogram), len(best.histogram))
    names = ["Average", "Total", "Worst case", *(f"Found in {n + 1}" for n in range(longest))]
    show()
    show_table(("", ">bot", ">best play"), [*zip(names, column(bot), column(best), strict=True)])
    show()


def _slip_in_words(slip: Slip) -> str:
    return (
        f"{after(slip.clues)}, with {plural(slip.count, 'code')} left, the bot loses most. It "
        f"plays {slip.guess}. {slip.best} is better, and would save "
        f"{'' if slip.exact else 'about '}{plural(slip.loss, 'guess')} of the total."
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
