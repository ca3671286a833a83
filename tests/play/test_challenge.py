"""Challenge tokens."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, SMALL_RULES, codes_of, finish, in_terminal

from bullscows import Rules
from bullscows.play.challenge import ALPHABET, InvalidToken, make_token, read_token
from bullscows.rules import NAMED_RULES

CLASSIC, HARD = Rules(), Rules(hard=True)


@given(st.sampled_from([*NAMED_RULES.values(), *SMALL_RULES, Rules(10), HARD]), st.data())
def test_a_token_carries_its_secret_and_rules(rules, data):
    secret = data.draw(codes_of(rules))
    token = make_token(rules, secret)
    assert read_token(f" {token.lower()} ") == (rules, secret, token)


@pytest.mark.parametrize("version", [1, 2])
def test_every_single_slip_in_a_token_is_detected(version):
    token = (FIXTURES / f"token-v{version}.txt").read_text().strip().replace("-", "")
    assert read_token(token).secret == "1958"
    assert make_token(read_token(token).rules, "1958")[0] == token[0]
    slips = {token[:i] + new + token[i + 1 :] for i in range(len(token)) for new in ["", *ALPHABET]}
    swaps = {token[:i] + token[i + 1] + token[i] + token[i + 2 :] for i in range(len(token) - 1)}
    for wrong in (slips | swaps) - {token}:
        with pytest.raises(InvalidToken):
            read_token(wrong)


def test_a_challenge_counts_once(cli):
    token = cli("challenge --rules easy", "042").stdout.strip()
    assert "You won in 1 guess" in cli(f"--challenge {token}", "042").stdout
    assert "already (won, 1 guess). Practice" in cli(f"--challenge {token}", "042").stdout
    assert cli("stats --json").json["stats"][0]["games"] == 1


def test_a_challenge_secret_is_typed_unseen():
    terminal = in_terminal("challenge")
    terminal.expect("Your secret.*: ")
    terminal.sendline("1183")
    terminal.expect("1 repeats.*Your secret.*: ")
    terminal.sendline("1958")
    screen, _ = finish(terminal)
    assert read_token(screen.split()[0]).secret == "1958"
    assert "1958" not in screen.split()
