"""The statistics page."""

from flask import Blueprint

from bullscows.play.traits import MODES
from bullscows.store.stats import statistics, why_none
from bullscows.web.templating import render
from bullscows.web.visitor import store, today
from bullscows.words import listed

pages = Blueprint("progress", __name__)


@pages.get("/stats")
def stats() -> str:
    everything = statistics(store(), today())
    uncounted = listed(traits.title for traits in MODES.values() if not traits.counted)
    none_because = None if everything else why_none(store(), uncounted)
    return render("stats.html", everything=everything, none_because=none_because)
