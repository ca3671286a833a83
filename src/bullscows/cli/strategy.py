import os
import time

import click

from bullscows.cli.display import progress_display, show_histogram
from bullscows.cli.files import check_writable, read_file, write_file
from bullscows.cli.options import RuleFlags, at_most_one, json_option, rule_options
from bullscows.cli.terminal import say, show_json, warn
from bullscows.rules import Rules
from bullscows.solver.board import require_exact
from bullscows.solver.book import book_for
from bullscows.solver.strategy import known_to_be_quick, optimal_strategy
from bullscows.solver.tree import FaultyTree, Figures, Strategy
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
@json_option
def command(
    flags: RuleFlags,
    recompute: bool,
    jobs: int | None,
    output: str | None,
    check: str | None,
    as_json: bool,
) -> None:
    """Show how well best play does, or check a strategy."""
    if check is not None:
        at_most_one({"--check": check, "--recompute": recompute, "--output": output})
        flags.refuse("--check takes the rules from the file")
        _check(Strategy.read(read_file(check)), as_json)
        return
    rules = flags.rules()
    require_exact(rules)
    if output is not None:
        check_writable(output)
    if (recompute or not book_for(rules).strategy) and not known_to_be_quick(rules):
        warn(SLOW)
    started = time.monotonic()
    try:
        with progress_display() as progress:
            strategy, nodes = optimal_strategy(rules, recompute, jobs or _cores(), progress)
    except WorkerDied:
        raise click.ClickException("A search process died. Try fewer --jobs.") from None
    if nodes:
        counts = ", ".join(f"{kind} {count:,}" for kind, count in sorted(nodes.items()))
        click.echo(f"Proved in {time.monotonic() - started:.1f} s ({counts}).", err=True)
    if output is not None:
        write_file(output, strategy.text())
    if output == "-":
        return
    figures = strategy.replay()
    if as_json:
        show_json(figures.to_json() | {"exact": True, "rules": rules.to_json(), "nodes": nodes})
    else:
        _show(rules, figures, f"Best play, proved optimal, opens with {strategy.tree['guess']}.")


def _check(strategy: Strategy, as_json: bool) -> None:
    require_exact(strategy.rules)
    try:
        figures = strategy.replay()
    except FaultyTree as fault:
        if as_json:
            show_json({"valid": False, "fault": str(fault), "exact": False})
        else:
            say(f"Fault: {fault}")
        click.get_current_context().exit(1)
    if as_json:
        # The figures are exact for this tree. Whether it is the best one is another matter.
        show_json(
            figures.to_json() | {"exact": True, "valid": True, "rules": strategy.rules.to_json()}
        )
    else:
        _show(strategy.rules, figures, "This strategy finds every secret.")


def _show(rules: Rules, figures: Figures, headline: str) -> None:
    say(f"{plural(figures.codes, 'code')}: {rules.code_in_words}.", dim=True)
    say(headline, bold=True)
    say(f"Average: {figures.expected:.3f} guesses (total {figures.total})")
    say(f"Worst case: {plural(figures.worst, 'guess')}")
    say("Secrets by the guesses that they take:")
    show_histogram(figures.histogram)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
