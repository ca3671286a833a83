"""Rules as a person asks for them: perhaps a name, and some changes."""

from dataclasses import dataclass, field, replace
from typing import Any

from bullscows.rules import CLASSIC, Rules


@dataclass(frozen=True)
class RuleChoice:
    """What a person has said about the rules. The clues settle whatever that leaves open."""

    name: str | None = None
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def length(self) -> int | None:
        """The length, if the choice sets it."""
        return self.rules().length if self.name or "length" in self.changes else None

    @property
    def digits(self) -> str | None:
        """The digits, if the choice sets them."""
        named = Rules.named(self.name).digits if self.name else None
        return "".join(sorted(self.changes["digits"])) if "digits" in self.changes else named

    def rules(self, default: Rules = CLASSIC, length: int | None = None) -> Rules:
        """The chosen rules. `default` and `length` fill in what the person did not choose."""
        base = Rules.named(self.name) if self.name else default
        changes: dict[str, Any] = {"length": length or base.length, **self.changes}
        return replace(base, **changes)
