"""Chase Events and stunts: a line of narration, perhaps a roll, and effects (G6, C9)."""

from typing import ClassVar

from msgspec.structs import replace

from hotfoot_protocol.decks import Approach, Card, Trial
from hotfoot_protocol.effects import Bonus, Cover, Effect, Ground, LoseSight, Sway, Teleport
from hotfoot_protocol.events import Drew, Rolled
from hotfoot_protocol.log import ShownCard
from hotfoot_protocol.terms import Control
from hotfoot_protocol.views import Option

from .agenda import PASS, AskOne, Reply, StepOne
from .blows import Blow
from .d20 import Test, weigh
from .dice import throw
from .effects import befall
from .play import Play
from .rolls import Roll, brief
from .state import Group, Runner
from .voice import Voice
from .wording import describe, sentence


def draw(play: Play, runner: Runner, index: int | None = None) -> None:
    """Meet an event: that card, the one the GM has set, or one not drawn since the deck ran out."""
    chase = play.chase
    if chase.deck is None:
        return
    cards = chase.deck.cards
    if index is None:
        upcoming, chase.next_card = chase.next_card, None
        if upcoming == "skip":
            return
        undrawn = [number for number in range(len(cards)) if number not in chase.drawn]
        index = undrawn[throw(play.dice, len(undrawn)) - 1] if upcoming is None else upcoming
    drawn = tuple(sorted({*chase.drawn, index}))
    chase.drawn = drawn if len(drawn) < len(cards) else ()
    card, group = cards[index], play.group_of(runner)
    play.tell(Drew(runner.who(), card.title, card.text))
    if not card.approaches:
        play.ask(group, Ruling(runner.id, card))
    elif len(card.approaches) == 1:
        _attempt(play, runner, card, 0)
    else:
        play.ask(group, PickApproach(runner.id, card))


class Meet(StepOne):
    def run(self, play: Play, group: Group) -> None:
        if runner := play.present(group, self.who):
            draw(play, runner)


def _test(trial: Trial, *, event: bool) -> Test | None:
    test = Test.check(trial.check) if trial.check else Test("saves", trial.save)
    return replace(test, occasion="event" if event else None) if test.ability else None


def _fitted(play: Play, runner: Runner, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """A card is written for either side and any rules, so only some of it concerns this runner."""
    idle = LoseSight if runner.side == "quarry" else Cover
    fitted: list[Effect] = []
    for effect in effects:
        if isinstance(effect, Sway | Bonus) and effect.on == "contest" and not play.rules.contests:
            fitted.append(replace(effect, on="event"))
        elif not isinstance(effect, idle):
            fitted.append(effect)
    return tuple(fitted)


def _trial(play: Play, runner: Runner, approach: Approach) -> Trial:
    success, failure = (_fitted(play, runner, e) for e in (approach.success, approach.failure))
    return Trial(approach.check, approach.save, approach.dc, success, failure)


def _attempt(play: Play, runner: Runner, card: Card, number: int) -> None:
    approach = card.approaches[number]
    play.did("approach", runner, detail=approach.label)
    trial = _trial(play, runner, approach)
    TrialRoll(runner.id, Card(card.title, card.text), trial, (runner.id,)).open(play)


def _shown(play: Play, say: Voice, who: str, card: Card) -> ShownCard:
    return ShownCard(card.title, card.text.replace("{name}", say.name(play.creatures[who])))


def _stakes(trial: Trial, say: Voice) -> str:
    success, failure = describe(trial.success, say), describe(trial.failure, say)
    return sentence(success) if trial.dc is None else f"Success: {success}. Failure: {failure}"


def _ground(effects: tuple[Effect, ...]) -> int:
    return sum(effect.feet for effect in effects if isinstance(effect, Ground | Teleport))


class PickApproach(AskOne):
    kind: ClassVar[str] = "event"
    personal: ClassVar[bool] = True

    event: Card

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])}: {self.event.title}"

    def card(self, play: Play, say: Voice) -> ShownCard:
        return _shown(play, say, self.who, self.event)

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        runner = play.creatures[self.who]
        options = []
        for number, approach in enumerate(self.event.approaches):
            roll = "No roll"
            if test := _test(approach, event=True):
                roll = f"{test.label} {brief(weigh(play, runner, test))}, DC {approach.dc}"
            detail = f"{roll}. {_stakes(_trial(play, runner, approach), say)}"
            options.append(Option(f"approach:{number}", approach.label, detail))
        return options

    def autopilot(self, play: Play, group: Group) -> Reply:
        """A1: the best expected ground."""
        runner = play.creatures[self.who]
        expected = []
        for approach in self.event.approaches:
            test = _test(approach, event=True)
            chance = weigh(play, runner, test).chance(approach.dc or 0) if test else 1
            gained, lost = _ground(approach.success), _ground(approach.failure)
            expected.append(chance * gained + (1 - chance) * lost)
        return Reply(f"approach:{expected.index(max(expected))}")

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        number = int(reply.option.removeprefix("approach:"))
        _attempt(play, play.creatures[self.who], self.event, number)


class TrialRoll(Roll):
    event: Card
    trial: Trial
    targets: tuple[str, ...]
    stunt: bool = False

    def open(self, play: Play) -> None:
        if self.trial.dc is None:
            self._conclude(play, self.trial.success)
        else:
            super().open(play)

    def test(self, play: Play) -> Test:
        test = _test(self.trial, event=not self.stunt)
        assert test is not None
        return test

    def cause(self, play: Play) -> str:
        return "for the stunt" if self.stunt else f"for “{self.event.title}”"

    def dc(self, play: Play) -> int | None:
        return self.trial.dc

    def detail(self, play: Play, group: Group, say: Voice) -> str:
        roll = super().detail(play, group, say)
        return roll and f"{roll}. {_stakes(self.trial, say)}"

    def card(self, play: Play, say: Voice) -> ShownCard | None:
        return None if self.stunt else _shown(play, say, self.who, self.event)

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        self._conclude(play, self.trial.success if rolled.success else self.trial.failure)

    def _conclude(self, play: Play, effects: tuple[Effect, ...]) -> None:
        targets = [play.creatures[id] for id in self.targets if id in play.creatures]
        befall(play, targets, Blow(self.event.title, effects))


class Ruling(AskOne):
    """The GM puts a check and effects to a stunt, or to a card that has none."""

    kind: ClassVar[str] = "ruling"
    personal: ClassVar[bool] = True

    event: Card
    stunt: bool = False

    def by(self, play: Play, group: Group) -> Control:
        return "gm"

    def text(self, play: Play, group: Group, say: Voice) -> str:
        name = say.name(play.creatures[self.who])
        return f"{name} tries a stunt" if self.stunt else f"{name}: {self.event.title}"

    def detail(self, play: Play, group: Group, say: Voice) -> str:
        return self.event.text if self.stunt and say.sees(play.creatures[self.who]) else ""

    def card(self, play: Play, say: Voice) -> ShownCard | None:
        return None if self.stunt else _shown(play, say, self.who, self.event)

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        return [Option("pass", "Nothing comes of it")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        return PASS

    def obvious(self, play: Play, group: Group) -> None:
        return None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        if reply.trial is None:
            play.did("nothing", play.creatures[self.who])
        else:
            targets = reply.targets or (self.who,)
            TrialRoll(self.who, self.event, reply.trial, targets, self.stunt).open(play)


def open_events(group: Group) -> dict[str, str]:
    """The prompts of the events being met in a group, and who is meeting each."""
    return {
        id: ask.who
        for id, ask in group.asks.items()
        if isinstance(ask, PickApproach) or (isinstance(ask, TrialRoll | Ruling) and not ask.stunt)
    }
