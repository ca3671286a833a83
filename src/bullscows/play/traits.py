"""The table of modes. Other code asks for a mode's traits, and never tests its name."""

from typing import NamedTuple

from bullscows.text.language import N_, _


class Traits(NamedTuple):
    """What sets one mode apart. The defaults are those of the plain game."""

    name: str  # On the site.
    file: str = "solo"  # In this folder, with the rules of its moves.
    path: str = ""  # The address at which the site starts one. It then has a line in the menu.
    blurb: str = ""  # Beside its title in that menu.
    flag_help: str = ""  # If there is any, `bullscows --NAME` starts one, and this explains it.
    note: str = ""  # Shown above the rules of a new game.
    setup: tuple[str, ...] = ("secret",)  # The optional fields of State that it needs.
    player_guesses: bool = True
    computer_guesses: bool = False
    fixed_secret: bool = True
    label: str = ""  # Its name after other words, if the statistics count it apart.
    shared: bool = False  # Whether others have the same secret. A player then has one attempt.
    counted: bool = True  # In the statistics.
    worked_example: bool = True  # Whether a new game's page has room for one.

    @property
    def title(self) -> str:
        return _(self.name)


# Stored games hold these names, so none may change.
MODES = {
    "solo": Traits(N_("Guess the secret"), path="/", blurb=N_("a new game")),
    "practice": Traits(
        N_("Practice"),
        note=N_("Practice: this game does not count in your statistics."),
        counted=False,
    ),
    "daily": Traits(
        N_("Daily"),
        path="/daily",
        blurb=N_("one secret for everyone"),
        setup=("secret", "day"),
        shared=True,
    ),
    "challenge": Traits(
        N_("Challenge"), note=N_("A challenge: this secret was chosen for you."), shared=True
    ),
    "duel": Traits(
        N_("Duel"),
        file="duel",
        path="/duel",
        blurb=N_("race the computer"),
        setup=("secret", "level"),
        computer_guesses=True,
        worked_example=False,
    ),
    "evil": Traits(
        N_("Evil"),
        file="evil",
        path="/evil",
        blurb=N_("the secret dodges"),
        flag_help="The computer dodges for as long as it honestly can.",
        fixed_secret=False,
        # Translators: The name of the mode Evil, as it is written after other words.
        label=N_("evil"),
        worked_example=False,
    ),
    "crack": Traits(
        N_("Guess my number"),
        file="crack",
        path="/crack",
        blurb=N_("swap sides"),
        setup=(),
        player_guesses=False,
        computer_guesses=True,
        counted=False,
    ),
    "group": Traits(
        N_("Group game"),
        file="group",
        note=N_("Everyone in your group has this secret."),
        setup=("secret", "group"),
        shared=True,
    ),
}
