"""The puzzle page, without a browser."""

import html
import re

import pytest

from bullscows.analysis.puzzles import NO_MORE_HINTS, puzzles


@pytest.mark.parametrize("path", ["/puzzle", "/puzzle/worksheet"])
def test_a_new_set_gets_an_address_of_its_own(client, path):
    address = client.get(f"{path}?rules=easy&level=hard").location
    assert re.fullmatch(rf"{path}\?rules=easy&level=hard(&count=8)?&seed=\d+(&lang=en)?", address)
    assert "level must be any, easy" in client.get(f"{path}?level=x").text


def test_without_scripts_each_form_leads_to_the_next_hint(client):
    hints, address, remarks = puzzles(seed=2)[0].hints(), "/puzzle?seed=2", []
    for _ in range(len(hints) + 1):
        page = html.unescape(client.post(address, data={"action": "hint"}).text)
        address = re.search(r'<form class="controls"[^>]* action="(.*?)"', page)[1]
        remarks.append(re.search(r'id="message".*?>(.*?)<', page)[1])
    assert remarks == [*(each.text for each in hints), NO_MORE_HINTS]
