"""Every word that the reader knows. No other word is guessed at."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import product


class Kind(IntEnum):
    """What a word means."""

    CODE = auto()  # Three digits or more.
    DIGIT = auto()  # One that stands apart, and so may belong to a code such as 6-8-2.
    NUMBER = auto()  # Any other figures.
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
    SCORE = auto()  # Leads up to a score.
    FILLER = auto()
    SIGNS = auto()  # Pegs such as +--, or a dash.
    MARK = auto()
    COMMENT = auto()
    DATE = auto()
    ORDINAL = auto()  # Before a guess it names a turn, but in a score it picks out a digit.
    REFUSAL = auto()  # A program turns down what was entered.
    ASIDE = auto()  # The number beside it is no guess.
    DOUBT = auto()  # What stands beside it may not have happened.
    UNKNOWN = auto()


NAMED = {Kind.BULLS: Kind.PLACED, Kind.COWS: Kind.MISPLACED}
OPPOSITE = {Kind.PLACED: Kind.MISPLACED, Kind.MISPLACED: Kind.PLACED, Kind.RIGHT: Kind.WRONG}
NAMES = {Kind.BULLS, Kind.COWS, Kind.B, Kind.MISS}
PLACES = {Kind.PLACED, Kind.MISPLACED}
SCORE_WORDS = NAMES | PLACES | {Kind.RIGHT, Kind.WRONG}
FIGURES = {Kind.DIGIT, Kind.NUMBER}
AMOUNTS = FIGURES | {Kind.COUNT}
COUNTING = AMOUNTS | {Kind.ALL}
SILENT = {Kind.GUESS, Kind.SCORE, Kind.FILLER, Kind.SIGNS, Kind.MARK}  # They count nothing.
REMARKS = {Kind.ASIDE, Kind.REFUSAL, Kind.WIN}  # What programs say between the turns.
UNREAD = {Kind.CODE, *(kind for kind in Kind if kind > Kind.MARK)}  # No score has these.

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

# Commas part phrases. In a phrase, a bar parts the choices for one word, and ? lets it be left out.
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
    (Kind.BULLS, "bull|bulls|strike|strikes|hit|hits|eat|eats|fermi|black|blacks|red|reds"),
    (Kind.BULLS, "exact match|matches?, a|s|h|e|r|б|스트라이크|ヒット|fija|fijas|●|⚫"),
    (Kind.COWS, "cow|cows|ball|balls|blow|blows|bite|bites|pico|white|whites"),
    (Kind.COWS, "near|partial match|matches?, c|w|к|볼|ブロー|pica|picas|○|⚪"),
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

# The letters that go together in some game. Any other pair may stand for another language's words.
LETTER_PAIRS = ["bc", "bw", "rw", "ab", "sb", "hb", "eb"]
# What a lone B counts, going by the names in the other scores.
B_IS_BULLS_BESIDE = {"c", "w", "cow", "white", "bull", "black"}
B_IS_COWS_BESIDE = {"a", "s", "h", "e", "strike", "hit", "eat", "ball", "blow", "bite"}
# With one of these, a line that has no guess explains a score, and does not report one.
EXPLAINING = {"means", "mean", "significa", "if", "when", "example", "e . g .", "like", "win"}
REPORTING = {"tried", "played", "guessed", "got", "said"}  # Unless it has one of these too.
# A number after one of these is a digit or a position, and not a count.
POINTERS = {"the", "digit", "number", "in", "at", "on", "in position"}

OTHER_COLOURS = {"black", "white", "pink", "brown", "grey", "gray", "violet", "silver", "gold"}
DISCS = dict(zip("🔴🔵🟢🟡🟠🟣", "rbgyop", strict=True))


def _spelled_out(phrases: str) -> Iterator[str]:
    for phrase in phrases.split(", "):
        choices = [word.replace("?", "|").split("|") for word in phrase.split()]
        yield from (" ".join(filter(None, words)) for words in product(*choices))


KINDS = {phrase: kind for kind, phrases in WORDS for phrase in _spelled_out(phrases)}
# The beginnings of phrases, which are worth reading on from.
OPENINGS = {phrase[:end] for phrase in KINDS for end, at in enumerate(phrase) if at == " "}
