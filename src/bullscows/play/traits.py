"""The table of modes. Other code asks for a mode's traits, and never tests its name."""

from typing import NamedTuple


class Traits(NamedTuple):
    """What sets one mode apart. The defaults are those of the plain game."""

    title: str  # Its name on the site.
    file: str = "solo"  # In this folder, with the rules of its moves.
    path: str = ""  # The address at which the site starts one. It then has a line in the menu.
    blurb: str = ""  # Beside its title in that menu.
    flag_help: str = ""  # If there is any, `bullscows --NAME` starts one, and this explains it.
    note: str = ""  # Shown above the rules of a new game.
    setup: tuple[str, ...] = ("secret",)  # The optional fields of State that it needs.
    player_guesses: bool = True
    computer_guesses: bool = False
    fixed_secret: bool = True
    shared: bool = False  # Whether others have the same secret. A player then has one attempt.
    counted: bool = True  # In the statistics.
    worked_example: bool = True  # Whether a new game's page has room for one.


# Stored games hold these names, so none may change.
MODES = {
    "solo": Traits("Guess the secret", path="/", blurb="a new game"),
    "practice": Traits(
        "Practice", note="Practice: this game does not count in your statistics.", counted=False
    ),
    "daily": Traits(
        "Daily",
        path="/daily",
        blurb="one secret for everyone",
        setup=("secret", "day"),
        shared=True,
    ),
    "challenge": Traits(
        "Challenge", note="A challenge: this secret was chosen for you.", shared=True
    ),
    "duel": Traits(
        "Duel",
        file="duel",
        path="/duel",
        blurb="race the computer",
        setup=("secret", "level"),
        computer_guesses=True,
        worked_example=False,
    ),
    "evil": Traits(
        "Evil",
        file="evil",
        path="/evil",
        blurb="the secret dodges",
        flag_help="The computer dodges for as long as it honestly can.",
        fixed_secret=False,
        worked_example=False,
    ),
    "crack": Traits(
        "Guess my number",
        file="crack",
        path="/crack",
        blurb="swap sides",
        setup=(),
        player_guesses=False,
        computer_guesses=True,
        counted=False,
    ),
    "group": Traits(
        "Group game",
        file="group",
        note="Everyone in your group has this secret.",
        setup=("secret", "group"),
        shared=True,
    ),
}
