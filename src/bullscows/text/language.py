"""The language that is being spoken, and messages in it.

It is English unless someone says otherwise, as the site does for each request. Every other language
is one gettext catalogue in `locale/`. Babel is imported only for those, as it is slow to load.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("locale")

_spoken = ContextVar("language", default=ENGLISH)


def spoken() -> str:
    """The code of the language that is being spoken, such as `ko`."""
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word every message of this thread in another language, for a while."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str, /, **values: object) -> str:
    """A message in the spoken language, with the values in its places.

    `_("Line {number} is empty.", number=3)`. With no translation, the message stays in English.
    """
    return translations().gettext(message).format_map(values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `_`, in the form that suits this count. `{count}` shows it, unless a value does."""
    return translations().ngettext(one, many, count).format_map({"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Like `_`, for a short message that means different things in different places."""
    return translations().pgettext(context, message).format_map(values)


def N_(message: str) -> str:  # noqa: N802  This is gettext's name.
    """Put a message in the catalogues, and leave it as it is. Whoever shows it passes it to `_`."""
    return message


def translations() -> NullTranslations:
    """The catalogue of the spoken language. Templates use it, as they fill their own places."""
    return _translations(spoken())


def compiled(language: str) -> bytes:
    """A language's catalogue as a .mo file. Only the static site comes with those ready made."""
    if (ready := CATALOGUES / f"{language}.mo").exists():
        return ready.read_bytes()
    from babel.messages import mofile, pofile

    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(made := io.BytesIO(), pofile.read_po(source))
    return made.getvalue()


@cache
def _translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    return GNUTranslations(io.BytesIO(compiled(language)))
