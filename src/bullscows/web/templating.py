"""The templates, and the names that they can call on."""

import time
from collections.abc import Callable
from functools import lru_cache

from flask import g, request, url_for
from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from bullscows.coach.constraints import PUZZLE_LEVELS
from bullscows.play.state import State
from bullscows.play.traits import MODES
from bullscows.rules import NAMED_RULES, RULE_TITLES, Clue, Rules, score
from bullscows.text.colours import colour_name
from bullscows.text.language import N_, _, spoken, translations
from bullscows.text.words import SCORING, dated, grouped, ordinal, paragraph
from bullscows.web.languages import address_but_language, language_tag, languages
from bullscows.web.pictures import grid_in_words, with_pegs
from bullscows.web.rules_form import CUSTOM, rules_query
from bullscows.web.site import link_origin, site
from bullscows.web.visitor import HELPERS, unaided_round

# Secrets and guesses for the worked example: in each, the 6 is a bull and the 3 a cow.
EXAMPLES = [("1356", "3426"), ("136", "326")]
# Translators: How well the computer plays in a duel.
DUEL_TITLES = {"easy": N_("Easy"), "normal": N_("Normal"), "perfect": N_("Perfect")}
# Translators: The same levels, as they are written after other words.
DUEL_LABELS = {"easy": N_("easy"), "normal": N_("normal"), "perfect": N_("perfect")}


def render(template: str, **values: object) -> str:
    return environment.get_template(template).render(values)


def game_name(state: State) -> str:
    """A game's name on the site: `Duel · perfect`."""
    level = state.level and _(DUEL_LABELS[state.level])
    detail = dated(state.day) if state.day else level
    return state.traits.title + (f" · {detail}" if detail else "")


def new_game_address(state: State) -> str:
    """Where New game leads: to another of this kind, or to a plain game if there is only one."""
    traits = state.traits
    mode = state.mode if traits.path and not traits.shared else "solo"
    return url_for(f"games.{mode}", **rules_query(state.rules), level=state.level)


def example(rules: Rules) -> tuple[str, Clue, bool] | None:
    """A secret and a clue that show how to score, and whether in colours. None if none is legal."""
    for secret, guess in EXAMPLES:
        if not (rules.fault(secret) or rules.fault(guess)):
            return secret, Clue(guess, score(secret, guess)), bool(rules.colours)
    return None


def cached(macro: Callable[..., str], *arguments: object) -> str:
    """Call a macro that depends only on its arguments. It saves a quarter of a guess's time."""
    return _rendered(spoken(), macro, *arguments)


@lru_cache(4096)
def _rendered(_language: str, macro: Callable[..., str], *arguments: object) -> str:
    return macro(*arguments)


def qr_code(link: str) -> Markup:
    import segno  # Slow to import in a browser, where the first guess would wait for it.

    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))


# Not Flask's own environment, since the terminal writes worksheets with no application.
environment = Environment(
    loader=PackageLoader("bullscows.web"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
environment.policies["ext.i18n.trimmed"] = True
environment.install_gettext_callables(  # type: ignore[attr-defined]
    gettext=lambda message: translations().gettext(message),
    ngettext=lambda one, many, count: translations().ngettext(one, many, count),
    pgettext=lambda context, message: translations().pgettext(context, message),
    newstyle=True,
)
environment.globals.update(
    {each.__name__: each for each in (game_name, rules_query, example, qr_code, link_origin, site)},
    new_game_address=new_game_address,
    grid_in_words=grid_in_words,
    with_pegs=with_pegs,
    ordinal=ordinal,
    request=request,
    g=g,
    url_for=url_for,
    now=time.time,
    unaided_round=unaided_round,
    cached=cached,
    tuple=tuple,
    address_but_language=address_but_language,
    dated=dated,
    language_tag=language_tag,
    languages=languages,
    colour_name=colour_name,
    grouped=grouped,
    paragraph=paragraph,
    CUSTOM=CUSTOM,
    HELPERS=HELPERS,
    MODES=MODES,
    NAMED_RULES=NAMED_RULES,
    RULE_TITLES=RULE_TITLES,
    DUEL_TITLES=DUEL_TITLES,
    DUEL_LABELS=DUEL_LABELS,
    PUZZLE_LEVELS=PUZZLE_LEVELS,
    SCORING=SCORING,
)
