"""What people call bulls and cows, for the reader of clues and for the marker of programs.

The two do not take quite the same names. The marker can try a name on many scores whose truth it
knows, so the start of a word is enough for it. The reader has one text and nothing to check it
against, so it takes only whole words, and asks about any other.
"""

from typing import Literal, NamedTuple

PLACE = "(?:place|position|spot|location)"


class Names(NamedTuple):
    """The names that go together in one game or language, in lower case and parted by bars.

    In a row that only the marker uses, they may be any regular expression.
    """

    bulls: str
    cows: str
    used_by: Literal["both", "marker", "reader"] = "both"


# If a program prints two of these pairs, the marker goes by the earlier one.
SCORE_NAMES = [
    Names("bull|bulls", "cow|cows"),
    Names("bull|stier", "kuh|küh|kueh|koe", "marker"),
    Names("b[ýy][kc]", "kr[aá]v|kr[oó]w", "marker"),
    Names("б[ыиі]к", "кор[оі]в", "marker"),
    Names("tor[oi]|touro", "vac|mucc", "marker"),
    Names("fija|fijas", "pica|picas"),
    Names("muerto", "herido", "marker"),
    Names("taureau", "vache", "marker"),
    Names("公牛", "母牛|奶牛", "marker"),
    Names("ブル", "カウ", "marker"),
    Names("strike|strikes", "ball|balls"),
    Names("스트라이크", "볼"),
    Names("hit|hits", "blow|blows"),
    Names("ヒット", "ブロー"),
    Names("eat|eats", "bite|bites"),
    Names("fermi", "pico"),
    Names(
        rf"(?:right|correct) {PLACE}|(?:well|correctly) placed",
        rf"(?:wrong|incorrect|different) {PLACE}|misplaced|(?:wrongly|incorrectly) placed"
        rf"|not in (?:the|its|their) (?:right|correct) {PLACE}",
        "marker",
    ),
    Names(
        "richtige[rmn]? (?:stelle|position|platz)",
        "falsche[rmn]? (?:stelle|position|platz)",
        "marker",
    ),
    Names("bien (?:plac|coloc)", "mal (?:plac|coloc)", "marker"),
    Names("位置[都也]?(?:正确|正確|对|對)", "位置(?:不|错|錯)", "marker"),
    Names("black|blacks", "white|whites"),
    Names("red|reds", "white|whites", "reader"),
    Names("exact", "near|partial", "reader"),
    Names("●|⚫", "○|⚪", "reader"),
    Names("🐂", "🐄|🐮", "marker"),
    *(Names(bulls, cows) for bulls, cows in map(tuple, ["bc", "ab", "sb", "hb", "bw", "бк"])),
    *(Names(bulls, cows, "reader") for bulls, cows in map(tuple, ["rw", "eb"])),
]
