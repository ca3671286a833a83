"""Every word that the reader knows. A word that is not here is never guessed at.

The entries are regular expressions over text in lower case, with single spaces.
"""

from enum import IntEnum, auto


class Kind(IntEnum):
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


NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNTS = {
    **{word: count for count, word in enumerate(NUMBERS)},
    **dict.fromkeys(["no", "none", "nothing", "neither", "not one", "not a single", "no one"], 0),
    **dict.fromkeys(["single", "a single", "one single"], 1),
}

DATE = (
    r"(?:\d{4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?|\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d{2,4})(?!\d)"
)
TIME = r"t?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?!\d)"
RIGHT = "(?:right(?:ly|ful)?|correct(?:ly)?|well|good|proper(?:ly)?|exact|perfect(?:ly)?|matching)"
WRONG = "(?:wrong(?:ly)?|incorrect(?:ly)?|bad(?:ly)?|improper(?:ly)?|different|mis|ill)"
PLACE = "(?:place[sd]?|placements?|position(?:s|ed)?|pos|spots?|slots?|locat(?:ions?|ed)|index)"
SECRET = "(?:secret code|secret number|code|secret|number|combination|answer|solution|password|pin)"
ITS = "(?:its|it's|their|this|that|these|those)"
TITLE = "bulls (?:and|&) cows"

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
    (Kind.SCORE, f"{TITLE}|an? (?:score|result)"),
    (Kind.WIN, "you(?:'ve| have)? (?:win|won|got it|guessed it|found it)|congrat(?:ulation)?s"),
    (Kind.PLACED, f"(?:an? )?{RIGHT}[ -]?{PLACE}|{PLACE} (?:is |are )?{RIGHT}"),
    (
        Kind.PLACED,
        f"(?:in|at) {ITS} (?:own )?{PLACE}|in[ -]?(?:place|position)",
    ),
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
    (
        Kind.FILLER,
        "digits?|numbers?|numerals?|figures?|pegs?|pieces?|colou?rs?(?= is | are )|count|num",
    ),
    (Kind.FILLER, "is|are|was|were|has|have|had|sits?|stands?|appears?|contains?|being|with|and"),
    (Kind.FILLER, "the|in|at|on|of|for|from|it'?s?|they(?:'re)?|their|this|that|these|those|which"),
    (
        Kind.FILLER,
        "only|just|exactly|also|too|while|when|then|here|there(?:'s)?|you|your|i|me|my|we",
    ),
    (Kind.MARK, r"[-=]+>+|[-,.;:!=|/&()\[\]{}\"'→⇒➡…]|(?<= )\+(?= )|(?<=[a-z])\+"),
]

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
SWAPPED = r"swap\w*|revers\w+|switched|opposite|other way"
SPREADSHEET_ERROR = r"#(?:div/0!|n/a|name\?|null!|num!|ref!|value!|error!|#{2,}[,;\t])"
ASKING = "guess(?:es|ed)?|tr(?:y|ies|ied)|enter(?:ed)?|attempt|play(?:s|ed)"
DOUBT = r"not|no(?!\.)|never|least|most|maybe|perhaps|probably|if|or|ignore|except|wrong"
EXAMPLE = r"example|e\.g|sample|format|suppose|assume|imagine"
PLAYER = r"(?:player|team|p) ?(?:\d|[ab]\b|one|two)|computer|cpu|ai|bot|opponent|my"

COLOURS = ["red", "blue", "green", "yellow", "orange", "purple"]  # The digits 1 to 6.
COLOURED_DISCS = dict(zip("🔴🔵🟢🟡🟠🟣⚫⚪", [*COLOURS, "black", "white"], strict=True))
OTHER_COLOURS = "black|white|pink|brown|gr[ae]y|cyan|magenta|violet|silver|gold"
