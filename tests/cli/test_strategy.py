"""The strategy command."""

import json
import subprocess
import time

import pytest
from support import FIXTURES, finish, in_terminal


def test_strategy_figures(cli):
    output = cli("strategy").stdout
    assert "5.213" in output
    assert "Worst case: 7 guesses" in output


def test_a_recomputed_tree_passes_the_check(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("bullscows.solver.proof.book_for", None)
    tree = tmp_path / "tree.json"
    proved = cli(f"strategy --rules easy --recompute --output {tree} --json").json
    checked = cli(f"strategy --check {tree} --json").json
    assert proved["total"] == checked["total"] == 3575
    assert proved["histogram"] == checked["histogram"]


def test_a_version_1_strategy_file_opens(cli):
    assert cli(["strategy", "--json", "--check", FIXTURES / "strategy-v1.json"]).json["total"] == 30


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda tree: tree["next"].pop("0B1C"), "no entry for 0B1C"),
        (lambda tree: tree["next"]["0B1C"].update(guess="11"), "After 01=0B1C.*not legal"),
        (lambda tree: tree["next"].update({"0B1C": 7}), "a node like"),
    ],
)
def test_the_check_names_the_first_fault(cli, spoil, fault):
    document = json.loads((FIXTURES / "strategy-v1.json").read_text())
    spoil(document["tree"])
    output = cli("strategy --check -", json.dumps(document), status=1).stdout
    assert all(piece in output for piece in fault.split(".*"))


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"max_guesses": 5}, "within the limit of 5 guesses"), ({"hard": True}, "In hard mode")],
)
def test_the_check_holds_a_tree_to_its_rules(cli, change, fault):
    document = json.loads(cli("strategy --rules mastermind --output -").stdout)
    document["rules"]["max_guesses"] = 6
    assert cli("strategy --json --check -", json.dumps(document)).json["worst"] == 6
    document["rules"] |= change
    result = cli("strategy --json --check -", json.dumps(document), status=1).json
    assert result["total"] is None and fault in result["fault"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("{", "broken"), ('{"version": 2}', "newer release"), ("[" * 100_000, "nested")],
    ids=["broken", "newer", "deep"],
)
def test_the_check_refuses_other_files(cli, text, reason):
    assert reason in cli("strategy --check -", text, status=2).stderr


def test_a_slow_proof_warns_and_ctrl_c_leaves_no_process():
    terminal = in_terminal("strategy", "--rules", "strict", "--recompute", "--jobs", "2")
    terminal.expect("not known to be quick")
    while len(_living_in_group(terminal.pid)) < 3:
        terminal.expect(".+")
    terminal.sendintr()
    assert finish(terminal)[1] == 130
    for _ in range(100):
        if not (left := _living_in_group(terminal.pid)):
            break
        time.sleep(0.1)
    assert left == []


def _living_in_group(leader):
    rows = subprocess.check_output(["ps", "-eo", "pgid=,stat="], text=True)
    return [row for row in rows.splitlines() if row.split()[0] == str(leader) and "Z" not in row]


def test_a_limit_that_no_strategy_meets_is_said_and_fails(cli):
    command = "strategy --length 2 --digits 1-4 --max-guesses 2"
    assert cli(command, status=1).stdout == "No strategy finds every secret within 2 guesses.\n"
    assert cli(f"{command} --json", status=1).json["fault"]
