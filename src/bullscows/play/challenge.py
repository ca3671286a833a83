"""Challenge tokens: a secret and its rules, disguised (not encrypted) as a short string.

Version 1 is the letter B, then twenty base-32 symbols for 100 bits: a 28-bit check on the rest, and
the 72 bits of FIELDS mixed with a hash of that check. Version 2 is for hard mode alone: it starts
with H, and its hashes differ, so that a slip in the first letter is caught too.
"""

import hashlib
import random
from typing import NamedTuple

from bullscows.play.secret import code_index, nth_code
from bullscows.rules import ALL_DIGITS, BullsCowsError, Rules, read_code
from bullscows.text.language import _
from bullscows.text.words import CLOSING_MARKS, tidy

VERSIONS = {"B": 1, "H": 2}  # By the first letter.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U.
LOOKALIKES = str.maketrans("OIL", "011", "- ")
SYMBOLS = 20
CHECK_BITS = 28
# The salt keeps one secret from always giving the same token.
FIELDS = {"length": 5, "digits": 10, "repeats": 1, "zero": 1, "limit": 14, "code": 22, "salt": 19}
BODY_BITS = sum(FIELDS.values())


class InvalidToken(BullsCowsError):
    """A challenge token that was mistyped or cut short."""


class Challenge(NamedTuple):
    """What a token holds, and the token in its standard spelling."""

    rules: Rules
    secret: str
    token: str


def make_token(rules: Rules, secret: str) -> str:
    """A new token for this secret under these rules."""
    values = {
        "length": rules.length,
        "digits": sum(1 << int(digit) for digit in rules.digits),
        "repeats": rules.repeats,
        "zero": rules.leading_zero,
        "limit": rules.max_guesses or 0,
        "code": code_index(rules, read_code(secret, rules)),
        "salt": random.SystemRandom().getrandbits(FIELDS["salt"]),
    }
    body = 0
    for name, width in FIELDS.items():
        body = body << width | values[name]
    return _spell("H" if rules.hard else "B", body)


def read_token(entry: str) -> Challenge:
    """Read a token, or a whole challenge link. Case, hyphens and spaces do not matter.

    Nor do the link's query, or the punctuation of a sentence around it.
    """
    last_part = tidy(entry).rstrip(CLOSING_MARKS).rstrip("/").rpartition("/")[2].partition("?")[0]
    text = last_part.lstrip("([<\"'‘“«（「").upper().translate(LOOKALIKES)
    prefix, symbols = text[:1], text[1:]
    if prefix not in VERSIONS or len(symbols) != SYMBOLS or symbols.strip(ALPHABET):
        raise InvalidToken(
            _(
                "That is not a challenge token: one starts with B or H and has {count} "
                "letters and digits. It may be mistyped or cut short.",
                count=SYMBOLS + 1,
            )
        )
    number = sum(ALPHABET.index(symbol) << 5 * i for i, symbol in enumerate(reversed(symbols)))
    check, mixed = divmod(number, 1 << BODY_BITS)
    rest = body = mixed ^ _hash(prefix, "mix", check, BODY_BITS)
    values = {}
    for name, width in reversed(FIELDS.items()):
        rest, values[name] = divmod(rest, 1 << width)
    if check == _hash(prefix, "check", body, CHECK_BITS):
        digits = "".join(digit for digit in ALL_DIGITS if values["digits"] >> int(digit) & 1)
        flags = bool(values["repeats"]), bool(values["zero"])
        rules = Rules(values["length"], digits, *flags, values["limit"], prefix == "H")
        if values["code"] < rules.size:
            return Challenge(rules, nth_code(rules, values["code"]), _spell(prefix, body))
    raise InvalidToken(_("That challenge token is mistyped. Check it, or ask for it again."))


def _spell(prefix: str, body: int) -> str:
    check = _hash(prefix, "check", body, CHECK_BITS)
    number = check << BODY_BITS | body ^ _hash(prefix, "mix", check, BODY_BITS)
    text = prefix + "".join(ALPHABET[number >> 5 * i & 31] for i in reversed(range(SYMBOLS)))
    return "-".join(text[i : i + 7] for i in range(0, len(text), 7))


def _hash(prefix: str, purpose: str, number: int, bits: int) -> int:
    text = f"bullscows challenge {VERSIONS[prefix]} {purpose} {number}"
    return int.from_bytes(hashlib.sha256(text.encode()).digest()) % (1 << bits)
