"""Each assignment's page."""

import html
import re

import pytest
from support import ROOT

from bullscows.classroom.assignment import ASSIGNMENTS
from bullscows.web.app import create_app
from bullscows.web.site import Site


@pytest.mark.parametrize(
    ("name", "file"), [("strict", "starter.py"), ("classic", "open_starter.py")]
)
def test_a_task_has_its_checks_their_points_and_its_starter(client, name, file):
    page = html.unescape(client.get(f"/assignment/{name}").text)
    assert all(check.sentence in page for check in ASSIGNMENTS[name]().checks)
    assert sum(map(float, re.findall(r"<td>([\d.]+)</td>", page))) == pytest.approx(10, abs=0.05)
    [address] = re.findall(r'href="(\S+\.py)"', page)
    assert client.get(address).data == (ROOT / "assignment" / file).read_bytes()
    assert "/check" not in page


def test_a_printed_task_has_its_address_only_if_pupils_can_open_it(client, lobby):
    assert "This page and the starter are at" not in client.get("/assignment/strict").text
    public = create_app(Site(lobby.store.database, public_url="https://example.org")).test_client()
    assert "at https://example.org/assignment/strict" in public.get("/assignment/strict").text


def test_the_strict_sample_is_a_game_of_the_model_answer(client, monkeypatch, capsys):
    import Bulls

    sample = html.unescape(
        re.findall("<pre><code>(.*?)</code>", client.get("/assignment/strict").text, re.S)[0]
    )
    typed = iter(re.findall("<kbd>(.*?)</kbd>", sample))
    monkeypatch.setattr(Bulls, "produceTarget", lambda: 1958)
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt, line := next(typed)) or line)
    Bulls.main()
    assert capsys.readouterr().out.split() == re.sub("</?kbd>", "", sample).split()


@pytest.mark.parametrize("path", ["easy", "strict/game.py", "easy/Bulls.py"])
def test_there_is_no_other_task(client, path):
    assert client.get(f"/assignment/{path}").status_code == 404
