"""The statistics and training pages."""

from flask import Blueprint, request

from bullscows.analysis import progress, training
from bullscows.analysis.figures import figure
from bullscows.play.traits import MODES
from bullscows.rules import InvalidCode, read_code
from bullscows.store.stats import statistics, why_none
from bullscows.text.words import listed
from bullscows.web import charts
from bullscows.web.review import reviews
from bullscows.web.rules_form import game_rules
from bullscows.web.site import site
from bullscows.web.templating import render
from bullscows.web.visitor import number, store, today
from bullscows.work.budget import REVIEW_SECONDS, Budget

pages = Blueprint("progress", __name__)


@pages.get("/stats")
def stats() -> str:
    budget = Budget(progress.STATS_SECONDS)
    everything = statistics(store(), today())
    accounts = reviews().accounts(everything.recent, Budget(budget.seconds_left))
    uncounted = listed(traits.title for traits in MODES.values() if not traits.counted)
    is_empty = not everything.entries and not everything.damaged
    return render(
        "stats.html",
        everything=everything,
        entries=[
            (each, progress.accounts_of(each.recent, accounts)) for each in everything.entries
        ],
        progress=progress,
        figure=figure,
        bars_of_losses=charts.bars_of_losses,
        none_because=is_empty and why_none(store(), uncounted),
    )


@pages.get("/train")
def train() -> str:
    recent = statistics(store(), today()).recent
    asked = game_rules() if request.args.get("rules") else None
    rules, games = training.rules_and_games(recent, asked)
    accounts = reviews().accounts(games, Budget(REVIEW_SECONDS))
    exercises = training.exercises(accounts.values(), training.EXERCISES)
    # A game that ends in another tab may shorten the list.
    place = min(number("position", 1, 1, training.MAX_EXERCISES), len(exercises))
    entry, remark, refusal, is_over = request.args.get("entry"), None, None, False
    splits = []
    if exercises and "best" in request.args:
        remark, is_over, splits = exercises[place - 1].answer, True, exercises[place - 1].splits()
    elif exercises and entry is not None:
        try:
            guess, attempt = read_code(entry, rules), exercises[place - 1].attempt
            remark, is_over = site().for_study(attempt, guess, Budget(REVIEW_SECONDS))
            splits = exercises[place - 1].splits(guess)
        except InvalidCode as error:
            refusal = str(error)
    return render(
        "train.html",
        rules=rules,
        others=[each for each in training.trainable(recent) if each != rules],
        exercises=exercises,
        place=place,
        entry=entry if refusal else "",
        remark=remark,
        refusal=refusal,
        is_over=is_over,
        splits=splits,
        none_because=training.why_none(rules, games),
    )
