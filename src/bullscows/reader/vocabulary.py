"""Every word that the reader knows, and text as a row of them. No other word is guessed at.

The entries are regular expressions over text in lower case, with single spaces.
"""

import re
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from bullscows.words import tidy


class Kind(IntEnum):
    """What a word means."""

    DATE = auto()
    NUMBER = auto()  # In figures.
    COUNT = auto()  # In words.
    ALL = auto()
    OTHER = auto()
    REST = auto()
    BULLS = auto()  # A name for a digit in place.
    COWS = auto()
    B = auto()  # Bulls or black in some games; balls, blows or bites in others.
    MISS = auto()
    PLACED = auto()
    MISPLACED = auto()
    RIGHT = auto()  # In the secret, wherever it is.
    WRONG = auto()
    NOT = auto()
    BUT = auto()  # What follows is a part of what was counted before.
    WIN = auto()
    GUESS = auto()  # Leads up to a guess.
    ORDINAL = auto()  # Before a guess it names a turn, but in a score it picks out a digit.
    SCORE = auto()  # Leads up to a score.
    FILLER = auto()
    MARK = auto()
    UNKNOWN = auto()


NAMED = {Kind.BULLS: Kind.PLACED, Kind.COWS: Kind.MISPLACED}
OPPOSITE = {Kind.PLACED: Kind.MISPLACED, Kind.MISPLACED: Kind.PLACED, Kind.RIGHT: Kind.WRONG}
NAMES = {Kind.BULLS, Kind.COWS, Kind.B, Kind.MISS}
PLACES = {Kind.PLACED, Kind.MISPLACED}
SCORE_WORDS = NAMES | PLACES | {Kind.RIGHT, Kind.WRONG}
AMOUNTS = {Kind.NUMBER, Kind.COUNT}
COUNTING = AMOUNTS | {Kind.ALL}
UNREAD = {Kind.UNKNOWN, Kind.DATE, Kind.ORDINAL}  # No score has these.
SILENT = {Kind.GUESS, Kind.SCORE, Kind.FILLER, Kind.MARK}  # They add nothing to a score.

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNTS = {
    **{word: count for count, word in enumerate(NUMBERS)},
    **dict.fromkeys(["no", "none", "nothing", "neither", "not one", "not a single", "no one"], 0),
    **dict.fromkeys(["single", "a single", "one single"], 1),
}

DATE = (
    r"(?:\d{4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?|\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{2,4})(?!\d)"
    r"|\d{4}[年년]"
)
TIME = r"t?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?!\d)"
STAMP = re.compile(rf"(?<!\d)(?:(?:{DATE})(?:\s?{TIME})?|{TIME}(?=.{{0,80}}\d{{3}}))")
RIGHT = "(?:right(?:ly|ful)?|correct(?:ly)?|well|good|proper(?:ly)?|exact|perfect(?:ly)?|matching)"
WRONG = "(?:wrong(?:ly)?|incorrect(?:ly)?|bad(?:ly)?|improper(?:ly)?|different|mis|ill)"
PLACE = "(?:place[sd]?|placements?|position(?:s|ed)?|pos|spots?|slots?|locat(?:ions?|ed)|index)"
SECRET = "(?:secret code|secret number|code|secret|number|combination|answer|solution|password|pin)"
ITS = "(?:its|it's|their|this|that|these|those)"
FOUND = "(?:got|guessed|found|cracked|solved)"

# The first entry that matches wins, so a phrase stands before the words that it is made of.
WORDS = [
    (Kind.DATE, f"{DATE}|{TIME}(?=.)"),
    (Kind.ORDINAL, r"\d+(?:st|nd|rd|th)"),
    (Kind.GUESS, r"\d-digit"),
    (Kind.UNKNOWN, r"all but|(?:(?:in|at) (?:position|spot|slot)|at|on) \d(?! ?[a-z])"),
    (Kind.FILLER, r"\d+ (?:guess(?:es)?|tries|attempts?|turns?) (?:left|remaining)|at all"),
    (Kind.FILLER, "(?:placed|positioned)(?= in | at )|keep (?:going|trying)|sorry"),
    (Kind.UNKNOWN, r"the \d\b|(?:digit|number) (?:\d|one|two|three) is|[02-9] is"),  # Not counts.
    (Kind.RIGHT, r"(?<=no )pegs$"),
    (Kind.NUMBER, r"\d+"),
    (Kind.FILLER, r"an?(?= \d+[ -][a-z]{2}| \d{3})"),
    (Kind.SCORE, "bulls (?:and|&) cows|an? (?:score|result)"),
    (Kind.WIN, "you(?:'ve| have)? (?:win|won)|congrat(?:ulation)?s"),
    (Kind.WIN, f"you(?:'ve| have)? {FOUND} (?:it|(?:my|the) (?:{RIGHT} )?{SECRET})"),
    (Kind.PLACED, f"(?:an? )?{RIGHT}[ -]?{PLACE}|{PLACE} (?:is |are )?{RIGHT}"),
    (Kind.PLACED, f"(?:in|at) {ITS} (?:own )?{PLACE}|in[ -]?(?:place|position)"),
    (Kind.PLACED, "where (?:it belongs|they belong)|value and position"),
    (Kind.PLACED, f"{RIGHT} (?:digit|number|value) and {PLACE}"),
    (Kind.MISPLACED, f"(?:an? )?{WRONG}[ -]?{PLACE}|{PLACE} (?:is |are )?{WRONG}|displaced"),
    (Kind.MISPLACED, f"(?:out of|in another) {PLACE}|elsewhere|somewhere else|wrong order"),
    (Kind.PLACED, "placed"),
    (Kind.RIGHT, f"right|correct|good|found|present|(?:in|of|part of|belongs? to) the {SECRET}"),
    (Kind.RIGHT, "total|match(?:es)?"),
    (Kind.OTHER, "a (?:second|third|fourth)(?: one)?"),
    (Kind.WRONG, "wrong|incorrect|absent"),
    (Kind.COUNT, "|".join(sorted(COUNTS, key=len, reverse=True))),
    (Kind.COUNT, "an?(?= (?!and )[a-z]{2})"),
    (Kind.ALL, "all|both|each(?: one)?|every(?:thing| one)?"),
    (Kind.REST, "the (?:rest|others)|(?:the )?remaining|the other (?:digit|number)s|rest"),
    (Kind.OTHER, "(?:an)?other(?: one)?|others|more|else"),
    (Kind.BULLS, "bulls?|strikes?|hits?|eats?|fermis?|exact(?: match(?:es)?)?|blacks?|reds?"),
    (Kind.BULLS, r"(?<!')[asher]|б|스트라이크|[●🐂]|(?<![a-z+])\+(?=\d)"),
    (Kind.COWS, "cows?|balls?|blows?|bites?|picos?|(?:near|partial)(?: match(?:es)?)?|whites?"),
    (Kind.COWS, r"[cw]|к|볼|[○🐄]|(?<![a-z-])-(?=\d)"),
    (Kind.B, "b"),
    (Kind.MISS, "bagels?|outs?|miss(?:es)?|낫싱|아웃|⬜"),
    (Kind.NOT, "not|(?:is|are)n'?t"),
    (Kind.BUT, "but|yet|(?:al)?though|however|of (?:them|which|these|those)"),
    (Kind.GUESS, "guess(?:es|ed)?|tr(?:y|ies|ied)|attempts?|turn|move|round|step|row|enter(?:ed)?"),
    (Kind.GUESS, "entry|input|type|play(?:ed)?|make|please|again|code|combo|combination"),
    (Kind.ORDINAL, "first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|next|last|final|new"),
    (Kind.SCORE, "scor(?:es?|ed)|repl(?:y|ies)|results?|response|feedback|grade|answer|outcome"),
    (Kind.SCORE, "hints?|clues?|output|got|gets?|gave|gives?"),
    (Kind.FILLER, "digits?|numbers?|numerals?|figures?|pegs?|pieces?|colou?rs?(?= is | are )"),
    (Kind.FILLER, "is|are|was|were|has|have|had|sits?|stands?|appears?|contains?|being|with|and"),
    (Kind.FILLER, "the|in|at|on|of|for|from|it'?s?|they(?:'re)?|their|this|that|these|those|which"),
    (Kind.FILLER, "only|just|exactly|also|too|while|when|then|here|there(?:'s)?|count|num"),
    (Kind.FILLER, "you|your|i|me|my|we"),
    (Kind.MARK, r"[-=]+>+|[-,.;:!=|/&()\[\]{}\"'→⇒➡…]|(?<= )\+(?= )|(?<=[a-z])\+"),
]

# The letters that go together in some game. Any other pair may stand for another language's words.
LETTER_PAIRS = ["bc", "bw", "rw", "ab", "sb", "hb", "eb"]
# What a lone B counts, going by the names in the other scores.
B_IS_BULLS_BESIDE = {"c", "w", "cow", "white", "bull", "black"}
B_IS_COWS_BESIDE = {"a", "s", "h", "e", "strike", "hit", "eat", "ball", "blow", "bite"}

# Words that tell what kind of line they are in.
REFUSAL = (
    r"invalid|illegal|not (?:an? )?(?:valid|legal|allowed)|(?:wrong|bad) (?:input|entry|length)"
    r"|(?:should|must|can ?not|can't)(?: not| only| all)? (?:be|have|contain|start|begin|use|enter)"
    r"|error|duplicates?|repeat\w*|unique|distinct|too (?:short|long|many|few)|not a number"
    r"|(?:digits|numbers) only|only (?:digits|numbers)|exactly \w+ digits|already"
    r"|needs? (?:to|\w+ digits)|please (?:enter|type|use)(?!.*:)"
)
ASIDE = (
    r"secret|solution|(?:number|code|answer) (?:was|is)|own (?:number|code)|left|remain\w*|fits?"
    r"|possib\w+|candidates?|seed|time|date|year|puzzle|points|page|id|source|https?"
)
ASKING = "guess(?:es|ed)?|tr(?:y|ies|ied)|enter(?:ed)?|attempt|play(?:s|ed)"
DOUBT = r"not|no(?!\.)|never|least|most|maybe|perhaps|probably|if|or|ignore|except|wrong"
NOT_A_WIN = r"not|if|when|until|wrong|but|almost|partly|digits?|(?:one|two)(?! (?:guess|tr|att|tu))"
EXAMPLE = r"example|e\.g|sample|format|suppose|assume|imagine"
CELL_ERROR = r"div/0!|n/a|name\?|null!|num!|ref!|value!|error!|#{2,}[,;\t]"  # After a #.

COLOURS = dict(zip("123456", ["red", "blue", "green", "yellow", "orange", "purple"], strict=True))
OTHER_COLOURS = "black|white|pink|brown|gr[ae]y|cyan|magenta|violet|silver|gold"
DISCS = dict(zip("🔴🔵🟢🟡🟠🟣⚫⚪", [*COLOURS.values(), "black", "white"], strict=True))

PLAIN_FORMS = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # East Asian keyboards type these.
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "_`\xa0\u3000"), " "),  # Markdown's marks, and other spaces.
    **dict.fromkeys(map(ord, "\ufe0f\u200b\u200e\u200f"), ""),
    **{ord(disc): f" {colour} " for disc, colour in DISCS.items()},
    ord("、"): ",",
}
LETTER = r"[^\W\d]"


class Token(NamedTuple):
    kind: Kind
    text: str


def plain(text: str) -> str:
    """In lower case, with one form of each digit, dash and quote."""
    text = tidy(text).translate(PLAIN_FORMS).casefold()
    if not re.search(r"(?<!\S)[+*]*(?:\+\*|\*\+)[+*]*$", text[-50:]):  # There, stars are pegs.
        text = text.replace("*", " ").strip()
    if "\u20e3" in text:
        text = re.sub("(.)\u20e3", r"[\1]", text)  # Keycap emoji.
    text = text.replace("(s)", "s")
    return re.sub(r"how many ([\w ]{1,40})\?", r"\1:", text) if "?" in text else text


@lru_cache(maxsize=1024)  # Several steps look at the same line.
def tokens(text: str) -> tuple[Token, ...]:
    """The tokens of `plain` text."""
    found: list[Token] = []
    for match in _scanner().finditer(" ".join(text.split())):
        if match["pegs"]:
            found += [tokens(letter)[0] for letter in match[0]]
        else:
            kind = Kind.UNKNOWN if match.lastindex is None else WORDS[match.lastindex - 2][0]
            found.append(Token(kind, match[0]))
    return tuple(found)


def meaningful(text: str) -> list[Token]:
    """The tokens that could bear on a score."""
    return [token for token in tokens(text) if token.kind not in SILENT]


@lru_cache(maxsize=1024)
def kinds(text: str) -> frozenset[Kind]:
    """The kinds of token that a text has."""
    return frozenset(token.kind for token in tokens(text))


def mentions(words: str, text: str) -> bool:
    """Whether a pattern matches whole words of the text."""
    return re.search(rf"\b(?:{words})\b", text) is not None


@cache
def _scanner() -> re.Pattern[str]:
    pegs = rf"(?P<pegs>(?:[bc]{{2,22}}|[bw]{{2,22}}|[rw]{{2,22}}|[ab]{{2,22}})(?!{LETTER}))"
    word_end = rf"(?!(?<={LETTER})'?{LETTER})"
    known = "|".join(f"({words})" for _, words in WORDS)
    return re.compile(rf"(?=\S)(?:{pegs}|(?:{known}){word_end}|{LETTER}+(?:'{LETTER}+)?|\S)")
