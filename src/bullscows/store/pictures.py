"""The stored form of a hint's picture."""

import re
from typing import Any

from bullscows.files.documents import InvalidFile
from bullscows.play.pictures import Grid, LitClue, Part, Picture, Split
from bullscows.rules import MAX_LENGTH, Score
from bullscows.text.language import _

DIGITS = re.compile(f"[0-9]{{0,{MAX_LENGTH}}}")
MAX_ITEMS = (MAX_LENGTH + 1) ** 2  # In a list. No guess has more scores.
MAX_NUMBER = 10**9


def to_json(picture: Picture) -> dict[str, Any]:
    grid, split = picture.grid, picture.split
    data = picture._asdict() | {"grid": grid and grid._asdict(), "split": split and split._asdict()}
    return {key: value for key, value in data.items() if value}


def from_json(data: Any) -> Picture:
    try:
        lit = tuple(
            LitClue(_number(number), tuple(map(_number, _items(places))))
            for number, places in _items(data.get("lit", []))
        )
        struck = tuple((_digits(d), _number(place)) for d, place in _items(data.get("struck", [])))
        grid = _grid(data["grid"]) if "grid" in data else None
        split = _split(data["split"]) if "split" in data else None
        digits, best = (_digits(data.get(key, "")) for key in ("digits", "best"))
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InvalidFile(_("The picture of a hint cannot be read.")) from None
    return Picture(lit, digits, struck, grid, split, best)


def _grid(data: Any) -> Grid:
    counts = tuple((_digits(digits), _number(count)) for digits, count in _items(data["counts"]))
    places = tuple(map(_digits, _items(data["places"])))
    return Grid(places, _digits(data["inside"]), _digits(data["outside"]), counts)


def _split(data: Any) -> Split:
    parts = tuple(
        Part(Score(*map(_number, score)), _number(size), tuple(map(_digits, _items(codes))))
        for score, size, codes in _items(data["parts"])
    )
    if not (parts and all(part.size for part in parts)):
        raise ValueError
    return Split(_digits(data["guess"]), parts)


def _items(value: Any) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > MAX_ITEMS:
        raise ValueError
    return list(value)


def _digits(value: Any) -> str:
    if not DIGITS.fullmatch(value):
        raise ValueError
    return str(value)


def _number(value: Any) -> int:
    if type(value) is not int or not 0 <= value <= MAX_NUMBER:
        raise ValueError
    return value
