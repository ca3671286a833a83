"""A hint's picture, stored with its game."""

import json

from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES

from bullscows import Rules
from bullscows.files.documents import InvalidFile
from bullscows.store import pictures, record
from bullscows.web.templating import environment

JUNK = st.recursive(
    st.none() | st.integers(-1, 5) | st.sampled_from(["", "12", "<b>", 1.5, True, 10**30]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=8,
)
[STORED] = json.loads((FIXTURES / "export-v2-pictures.json").read_text())["games"]
PICTURES = [move["picture"] for move in STORED["moves"] if "picture" in move]


def test_an_export_with_pictures_opens_whole():
    game = record.from_json(STORED)
    assert json.loads(json.dumps(record.to_json(game))) == STORED
    drawn = [hint.picture for hint in game.hints if hint.picture]
    assert all(
        any(getattr(each, part) for each in drawn)
        for part in ("lit", "digits", "grid", "split", "best")
    )


def damaged(data, draw):
    """The same JSON with one value, at any depth, replaced."""
    if not (isinstance(data, dict | list) and data) or draw(st.integers(0, 3)) == 0:
        return draw(JUNK)
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    copy[key] = damaged(data[key], draw)
    return copy


@given(st.sampled_from(PICTURES), st.data())
def test_a_damaged_picture_is_refused_or_can_be_drawn(stored, data):
    try:
        picture = pictures.from_json(damaged(stored, data.draw))
    except InvalidFile as refusal:
        assert "picture of a hint" in str(refusal)
    else:
        drawn = environment.get_template("pictures.html").module.hint(picture, Rules())
        assert ("drawn" in drawn) == bool(picture.grid or picture.split)
