import os
import signal
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Process

import click

from benchmarks import analysis, coach, load, marking, proofs, startup, static_site
from benchmarks.measure import stolen_seconds

PARTS = {
    "startup": startup.first_prompt,
    "store": startup.large_store,
    "proof": proofs.against_a_peer,
    "boards": proofs.published_values,
    "limits": proofs.limits_and_hard_mode,
    "five": analysis.five_digits,
    "solve": analysis.solve_positions,
    "reader": analysis.a_long_paste,
    "large": analysis.largest_boards,
    "review": analysis.review_games,
    "estimates": analysis.review_estimates,
    "puzzles": analysis.puzzles,
    "explained": coach.share_explained,
    "hints": coach.hint_times,
    "levels": analysis.duel_levels,
    "mark": marking.a_class,
    "verdicts": marking.verdicts,
    "load": load.many_players,
    "burst": load.a_class_at_once,
    "site": static_site.in_chromium,
}
PART_SECONDS = 7200  # For a benchmark that hangs in a way that its own limits do not catch.


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--peer", metavar="COMMAND", help="For proof: another solver, to time beside ours.")
@click.option("--board", default="", metavar="FLAGS", help="For proof: rules other than classic.")
def main(names: tuple[str, ...], peer: str | None, board: str) -> None:
    """Run these benchmarks, or all of them."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    for name in names or PARTS:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as home:
            os.environ["BULLSCOWS_HOME"] = home
            stolen = stolen_seconds()
            status = _run_apart(PARTS[name], *([peer, board] if name == "proof" else []))
        if (stolen := stolen_seconds() - stolen) >= 1:
            print(f"(The host kept {stolen:.0f} s of processor time from this machine meanwhile.)")
        if status is None:
            raise click.ClickException(f"The benchmark {name} was stopped after {PART_SECONDS} s.")
        if status:
            raise click.ClickException(f"The benchmark {name} failed.")


def _run_apart(part: Callable[..., None], *arguments: object) -> int | None:
    """The exit status of a benchmark, or None if it was late. Nothing that it started is left."""
    # A process of its own, since a child's peak memory starts from its parent's.
    process = Process(target=_lead_a_group, args=[part, *arguments])
    process.start()
    try:
        process.join(PART_SECONDS)
        return process.exitcode
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _lead_a_group(part: Callable[..., None], *arguments: object) -> None:
    os.setsid()
    part(*arguments)


if __name__ == "__main__":
    main()
