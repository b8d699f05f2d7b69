"""Chase Events: cards, and the decks that they are drawn from."""

from typing import Annotated

from msgspec import Meta

from .effects import Effects
from .terms import Ability, Dc, Input, Name, Prose, Skill


class Trial(Input, frozen=True):
    """A `check` (a skill or a bare ability) or a `save` against `dc`, and what comes of it.

    With neither, nothing is rolled and `success` happens.
    """

    check: Skill | Ability | None = None
    save: Ability | None = None
    dc: Dc | None = None
    success: Effects = ()
    failure: Effects = ()

    def __post_init__(self) -> None:
        if self.check and self.save:
            raise ValueError("Give a `check` or a `save`, not both")
        if bool(self.check or self.save) != (self.dc is not None):
            raise ValueError("A `check` or `save` needs a `dc`, and a `dc` needs one of them")


class Approach(Trial, kw_only=True, frozen=True):
    """One way to meet an event."""

    label: Name


class Card(Input, frozen=True):
    """An event. `{name}` in `text` is whoever meets it. With no approaches, the GM rules on it."""

    title: Name
    text: Prose = ""
    approaches: Annotated[tuple[Approach, ...], Meta(max_length=6)] = ()


class Deck(Input, frozen=True):
    name: Name
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=200)]
