"""Every word that the reader knows. It never guesses at any other.

The names for bulls and cows are in `text/score_names.py`, since the marker uses them too.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import product

from bullscows.text.score_names import SCORE_NAMES


class Kind(IntEnum):
    """What a token means."""

    CODE = auto()  # Three digits or more.
    DIGIT = auto()  # A digit that stands apart, and so may belong to a code such as 6-8-2.
    NUMBER = auto()  # Any other figures.
    COUNT = auto()  # A number in words: "two", "no".
    ALL = auto()  # "all", "both"
    OTHER = auto()  # "another"
    REST = auto()  # "the rest"
    BULLS = auto()  # Any name for a digit in place: "bull", "strike".
    COWS = auto()  # Any name for a misplaced digit: "cow", "ball".
    B = auto()  # This letter is bulls or black in some games, and balls or blows in others.
    MISS = auto()  # A name for a digit that is not in the secret: "bagel", "out".
    PLACED = auto()  # "well placed"
    MISPLACED = auto()  # "in the wrong place"
    RIGHT = auto()  # In the secret, in whichever place: "correct".
    WRONG = auto()  # Not in the secret.
    NOT = auto()
    BUT = auto()  # What follows is a part of what was counted before: "but", "of them".
    WIN = auto()  # "you win"
    GUESS = auto()  # A word that leads up to a guess: "try", "turn".
    SCORE = auto()  # A word that leads up to a score: "result".
    FILLER = auto()  # A word that changes no score: "the", "digits".
    SIGNS = auto()  # Pegs such as +--, or a dash.
    MARK = auto()  # Punctuation. No score may have any of the kinds below this one.
    COMMENT = auto()  # The # that starts one.
    DATE = auto()
    ORDINAL = auto()  # Before a guess it names a turn, but in a score it picks out a digit.
    REFUSAL = auto()  # A program turns down what was entered: "invalid".
    ASIDE = auto()  # The number beside it is no guess: "left", "page".
    DOUBT = auto()  # What stands beside it may not have happened: "maybe", "example".
    UNKNOWN = auto()


# What each name says about a digit's place.
NAMED = {Kind.BULLS: Kind.PLACED, Kind.COWS: Kind.MISPLACED}
# What "not" makes of each.
OPPOSITE = {Kind.PLACED: Kind.MISPLACED, Kind.MISPLACED: Kind.PLACED, Kind.RIGHT: Kind.WRONG}
NAMES = {Kind.BULLS, Kind.COWS, Kind.B, Kind.MISS}
PLACES = {Kind.PLACED, Kind.MISPLACED}
SCORE_WORDS = NAMES | PLACES | {Kind.RIGHT, Kind.WRONG}
FIGURES = {Kind.DIGIT, Kind.NUMBER}
AMOUNTS = FIGURES | {Kind.COUNT}
COUNTING = AMOUNTS | {Kind.ALL}
SILENT = {Kind.GUESS, Kind.SCORE, Kind.FILLER, Kind.SIGNS, Kind.MARK}  # They count nothing.
REMARKS = {Kind.ASIDE, Kind.REFUSAL, Kind.WIN}  # What programs say between the turns.
UNREAD = {Kind.CODE, *(kind for kind in Kind if kind > Kind.MARK)}  # A score never has these.

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNTS = {
    **{word: count for count, word in enumerate(NUMBERS)},
    **dict.fromkeys(["no", "none", "nothing", "neither", "not one", "not a single"], 0),
}

ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
# The place in a code, from 0, that a table's heading names.
PLACE_OF = {
    word: place
    for words in (ORDINALS, "1st|2nd|3rd|4th|5th|6th|7th|8th|9th|10th")
    for place, word in enumerate(words.split("|"))
}

RIGHT = "right|rightly|correct|correctly|well|good|proper|properly|exact|perfectly"
WRONG = "wrong|wrongly|incorrect|incorrectly|bad|badly|improperly|different|another|mis"
PLACE = "place|places|placed|position|positions|positioned|spot|spots|slot|location|locations"
SECRET = "code|secret|number|combination|answer|solution|password|pin"
ASKING = "guess|guesses|guessed|try|tries|tried|attempt|attempts|enter|entered|played"
BULLS_PY_PROMPT = "enter guess number"
ASKING_WORDS = {*ASKING.split("|"), BULLS_PY_PROMPT}

PAIRS = [pair for pair in SCORE_NAMES if pair.used_by != "marker"]

# Commas part the phrases of a row. In a phrase, a bar parts the choices for one word, and a ? lets
# that word be left out. So "you have? win|won" is four phrases. If two rows have the same phrase,
# the later row decides its kind.
WORDS = [
    (Kind.WIN, "you|you've have? win|won, congratulations|congrats"),
    (Kind.WIN, f"you|you've have? got|guessed|found|cracked my|the right|correct? it|{SECRET}"),
    (Kind.WIN, "you|you've have? got|guessed|found|cracked it"),
    (Kind.PLACED, f"a? {RIGHT} {PLACE}, {PLACE} is|are? {RIGHT}, in place|position, placed"),
    (Kind.PLACED, f"in|at its|it's|their|these own? {PLACE}, {RIGHT} digit|number and {PLACE}"),
    (Kind.MISPLACED, f"a|an? {WRONG} {PLACE}, {PLACE} is|are? {WRONG}, out of {PLACE}"),
    (Kind.MISPLACED, "misplaced|elsewhere, somewhere else"),
    (Kind.RIGHT, f"right|correct|found|present|match|matches, in|of the {SECRET}"),
    (Kind.WRONG, "wrong|incorrect|absent"),
    (Kind.COUNT, ", ".join(COUNTS)),
    (Kind.ALL, "all|both|each|every|everything"),
    (Kind.REST, "the rest|others"),
    (Kind.OTHER, "other|another one?, others|more|else"),
    *((Kind.BULLS, pair.bulls) for pair in PAIRS),
    *((Kind.COWS, pair.cows) for pair in PAIRS),
    (Kind.BULLS, "exact match|matches"),
    (Kind.COWS, "near|partial match|matches"),
    (Kind.B, "b"),
    (Kind.MISS, "bagel|bagels|out|miss|낫싱|아웃"),
    (Kind.NOT, "not|isn't|aren't"),
    (Kind.BUT, "but|yet|though|although|however, of them|which|these|those"),
    (Kind.GUESS, f"{ASKING}|turn|move|round|step|row|input|code|combination|clue|hint"),
    (Kind.GUESS, BULLS_PY_PROMPT),
    (Kind.SCORE, "score|scores|scored|reply|result|response|feedback|grade|answer|output"),
    (Kind.SCORE, "got|gets|gave|gives, bulls and|& cows"),
    (Kind.FILLER, "digit|digits|number|numbers|peg|pegs|piece|pieces, colour|color is|are"),
    (Kind.FILLER, "is|are|was|were|has|have|had|sit|sits|appear|appears|contains|with|and|y"),
    (Kind.FILLER, "the|in|at|on|of|for|it|its|it's|they|their|this|that|these|those|which"),
    (Kind.FILLER, "only|just|exactly|also|then|here|there|you|your|i|me|my|we|sorry|please"),
    (Kind.FILLER, "how many, at all, no ., placed|positioned in|at"),
    (Kind.ORDINAL, f"{ORDINALS}|next|last"),
    (Kind.REFUSAL, "invalid|illegal|error|duplicate|duplicates|unique|distinct|already"),
    (Kind.REFUSAL, "repeat|repeats|repeated|repeating, too short|long|many|few"),
    (
        Kind.REFUSAL,
        "not a|an? valid|allowed, wrong|bad input|entry|guess, should|must|cannot|need|needs",
    ),
    (Kind.ASIDE, "secret|solution|left|remain|remaining|fit|fits|possible|candidates|seed"),
    (Kind.ASIDE, "time|date|year|posted|©|puzzle|points|page|id|http|https"),
    (Kind.ASIDE, "the|my|your number|code|answer was|is, the correct number was, own number|code"),
    (Kind.DOUBT, "never|least|most|maybe|perhaps|probably|almost|if|or|except|ignore, all but"),
    (Kind.DOUBT, "example|sample|format|suppose|assume|imagine, e . g .?"),
]


def _names_beside_b(half: str) -> set[str]:
    """All the names of the games whose name for this half, "bulls" or "cows", starts with a B."""
    games = (pair for pair in PAIRS if getattr(pair, half).startswith("b"))
    return {name for pair in games for name in f"{pair.bulls}|{pair.cows}".split("|")} - {"b"}


# The letters that go together in some game. Any other pair may stand for another language's words.
LETTER_PAIRS = [{pair.bulls, pair.cows} for pair in PAIRS if len(pair.bulls) == 1]
# What a lone B counts, going by the names in the other scores.
B_IS_BULLS_BESIDE, B_IS_COWS_BESIDE = _names_beside_b("bulls"), _names_beside_b("cows")
# With one of these, a line that has no guess explains a score, and does not report one.
EXPLAINING = {"means", "mean", "significa", "if", "when", "example", "e . g .", "like", "win"}
REPORTING = {"tried", "played", "guessed", "got", "said"}  # Unless it has one of these too.
EXAMPLE_WORDS = {"example", "sample"}  # In a heading, these announce a clue that may be made up.
# The only other words that a score in pegs may have: "Your hint: black and white pegs".
BESIDE_PEGS = {"you", "your", "clue", "hint", "and", "peg", "pegs"}
# A number after one of these is a digit or a position, and not a count.
POINTERS = {"the", "digit", "number", "in", "at", "on", "in position"}

# Colours that no code here has. A line with these is a guess that cannot be read.
OTHER_COLOURS = {"black", "white", "pink", "brown", "grey", "gray", "violet", "silver", "gold"}
DISCS = dict(zip("🔴🔵🟢🟡🟠🟣", "rbgyop", strict=True))


def _spelled_out(phrases: str) -> Iterator[str]:
    """Every phrase that a row of WORDS stands for."""
    for phrase in phrases.split(", "):
        choices = [word.replace("?", "|").split("|") for word in phrase.split()]
        yield from (" ".join(filter(None, words)) for words in product(*choices))


KINDS = {phrase: kind for kind, phrases in WORDS for phrase in _spelled_out(phrases)}
# The first words of each longer phrase. After these, the next word may belong to the same token.
OPENINGS = {phrase[:end] for phrase in KINDS for end, at in enumerate(phrase) if at == " "}
