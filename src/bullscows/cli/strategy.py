"""The command `strategy`, which shows best play, checks a strategy file, or measures bots."""

import math
import time
from pathlib import Path

import click

from bullscows.analysis.strategy import Report, Slip, beside_best_play, strategy
from bullscows.classroom.downloads.classes import is_class
from bullscows.cli.bots import RANKING_FILE, BotResult, remarks, run_bots, show_game, show_ranking
from bullscows.cli.display import progress_display, show_histogram, show_table
from bullscows.cli.files import check_output, read_file, write_file
from bullscows.cli.options import RuleFlags, at_most_one, json_option, rule_options
from bullscows.cli.terminal import say, show, show_json, warn
from bullscows.rules import Rules, read_code
from bullscows.solver.board import require_exact
from bullscows.solver.book import book_for
from bullscows.solver.proof import known_to_be_quick
from bullscows.solver.tree import FaultyTree, Strategy, after
from bullscows.text.words import plural, visible
from bullscows.work.workers import WorkerDied, cores

GUESS_SECONDS = 60
STRATEGY_FILE = r'\s*\{\s*"version":\s*1,\s*"rules":\s*\{[^{}]*\},\s*"tree":'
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
@click.option(
    "--bot",
    "bots",
    metavar="F.py",
    multiple=True,
    type=click.Path(exists=True, readable=False),
    help="Measure this file's guess(clues, candidates). Several, a folder or a zip give a table.",
)
@click.option(
    "--trust", is_flag=True, help="Run bots outside the sandbox, with your rights and packages."
)
@click.option("--secret", metavar="CODE", help="Show a bot's game against this secret.")
@click.option(
    "--seconds",
    type=float,
    metavar="S",
    help=f"Stop a bot that takes longer for one guess (default {GUESS_SECONDS}).",
)
@click.option("--csv", metavar="F", help="Write the bots' table for a spreadsheet.")
@json_option
def command(
    flags: RuleFlags,
    recompute: bool,
    jobs: int | None,
    output: str | None,
    check: str | None,
    bots: tuple[str, ...],
    trust: bool,
    secret: str | None,
    seconds: float | None,
    csv: str | None,
    as_json: bool,
) -> None:
    """Show how well best play does, measure bots, or check a strategy."""
    is_table = len(bots) > 1 or csv is not None or any(is_class(Path(name)) for name in bots)
    at_most_one({"--check": check, "--bot": bots or None, "--recompute": recompute})
    at_most_one({"--csv -": csv == "-", "--json": as_json})
    at_most_one(
        {"--check": check, "--output": output, "--secret": secret, "a table of bots": is_table}
    )
    at_most_one({"--trust": trust, "--seconds": seconds})
    if not bots and (trust or (secret, seconds, csv) != (None, None, None)):
        raise click.UsageError("--secret, --seconds, --trust and --csv need a --bot.")
    if seconds is not None and not 0 < seconds < math.inf:
        raise click.UsageError("--seconds must be a number above 0.")
    check_output(output, STRATEGY_FILE)
    check_output(csv, RANKING_FILE)
    if check is not None:
        flags.refuse("--check takes the rules from the file")
        _check_a_file(check, as_json)
    elif not bots:
        _show_best_play(flags.rules(), recompute, jobs or cores(), output, as_json)
    else:
        require_exact(rules := flags.rules())
        secret = None if secret is None else read_code(secret, rules)
        seconds = None if trust else seconds or GUESS_SECONDS
        results = run_bots(bots, rules, secret, seconds, jobs or cores())
        if secret:
            show_game(results[0], rules, secret, as_json)
        elif is_table:
            show_ranking(results, rules, csv, as_json)
        else:
            _show_one_bot(results[0], rules, output, as_json)
        if any(each.fault for each in results):
            click.get_current_context().exit(1)


def _check_a_file(name: str, as_json: bool) -> None:
    """Replay a strategy file. Its figures are exact, though it need not be the best strategy."""
    read = Strategy.read(read_file(name))
    require_exact(read.rules)
    try:
        report = Report.of(read)
    except FaultyTree as fault:
        report = Report(read.rules, read.rules.size, exact=False, fault=str(fault))
    headline = f"Fault: {report.fault}" if report.fault else "This strategy finds every secret."
    _deliver(report, headline, None, as_json)


def _show_best_play(
    rules: Rules, recompute: bool, jobs: int, output: str | None, as_json: bool
) -> None:
    report = _proved(rules, recompute, jobs)
    opening = report.tree and report.tree["guess"]
    headline = report.fault or f"Best play, proved optimal, opens with {opening}."
    _deliver(report, headline, output, as_json)


def _show_one_bot(result: BotResult, rules: Rules, output: str | None, as_json: bool) -> None:
    if result.measured:
        report = beside_best_play(result.measured)
    else:
        report = Report(rules, rules.size, exact=False, fault=result.fault)
    headline = result.fault or f"{visible(result.file)} finds every secret."
    _deliver(report, headline, output, as_json)


def _deliver(report: Report, headline: str, output: str | None, as_json: bool) -> None:
    """Write the tree if that was asked for, and print the report.

    A report with a fault prints only its headline, and ends the command with status 1.
    """
    if output is not None and report.tree:
        write_file(output, Strategy(report.rules, report.tree).text(), STRATEGY_FILE)
        if output == "-":
            return
    if as_json:
        show_json(report.to_json())
    elif report.fault:
        for line in headline.splitlines():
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


def _show(report: Report, headline: str) -> None:
    rules = report.rules
    limit = f", in {plural(rules.max_guesses, 'guess')}" if rules.max_guesses else ""
    hard = ", in hard mode" if rules.hard else ""
    say(f"{plural(report.codes, 'code')}: {rules.code_in_words}{limit}{hard}.", dim=True)
    say(headline, bold=True)
    for remark in remarks(report):
        say(remark)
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
