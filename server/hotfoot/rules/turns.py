"""The turn engine that `footrace` and `classic` share: F1, F3, F6 and their autopilot (A2)."""

from abc import abstractmethod
from typing import ClassVar, cast

from hotfoot_protocol.events import Rolled
from hotfoot_protocol.views import Option, Target

from . import attacks
from .actions import DASH, DOUBLE_DASH, Action, Deed, can_double
from .agenda import PASS, Reply, Step, Stored
from .attacks import TOUCH, distance
from .conditions import end_turn, start_turn
from .figures import helpless, speed
from .play import Play
from .ruleset import Ruleset, out_of_rounds, tell_move
from .state import OTHER, Group, Runner
from .voice import Voice, counted


def foes(play: Play, runner: Runner) -> list[Runner]:
    """The other side, nearest first."""
    others = play.active(play.group_of(runner), OTHER[runner.side])
    return sorted(others, key=lambda other: distance(runner, other))


def aim(play: Play, runner: Runner) -> Runner | None:
    """Whom it is after this turn, or else the nearest foe."""
    group = play.group_of(runner)
    chosen = play.present(group, group.aim) if group.turn == runner.id else None
    return chosen or next(iter(foes(play, runner)), None)


def _within_move(play: Play, runner: Runner, quarry: Runner) -> bool:
    return distance(runner, quarry) - speed(play, runner) <= TOUCH


def advice(play: Play, runner: Runner, quarry: Runner, say: Voice) -> str:
    """F3: which of the three cases holds."""
    name, pace, theirs = say.name(quarry), speed(play, runner), speed(play, quarry)
    short = distance(runner, quarry) - 2 * pace - TOUCH
    if _within_move(play, runner, quarry):
        return f"A move reaches {name}: attack, grapple or shove, and combat resumes"
    if short <= 0:
        return f"Only a Dash reaches {name}, and stops {say.feet(TOUCH)} away"
    falls = f"A Dash falls {say.feet(short)} short of {name}"
    if pace > theirs:
        rounds = -(-short // (2 * (pace - theirs)))
        return f"{falls}. Faster: there in {counted(rounds, 'more round')}"
    if pace == theirs:
        return f"{falls}. Matched for speed"
    furthest = max((a.long_range or a.range or 0 for a in runner.sheet.attacks), default=0)
    spare = furthest - (distance(runner, quarry) - pace)
    if spare < 0:
        return f"{falls}. Slower, and {'out of range' if furthest else 'with no ranged weapon'}"
    return f"{falls}. Slower: in range for {counted(spare // (2 * theirs - pace) + 1, 'turn')}"


def _rank(runner: Runner) -> tuple[bool, float]:
    initiative = runner.sheet.initiative
    return (True, runner.side == "pursuers") if initiative is None else (False, -initiative)


class NextTurn(Stored, Step):
    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        now = play.chase.round
        order = play.rules.turn_order(play, group)
        runner = next((one for one in order if one.acted_in < now), None)
        if runner is None:
            return
        first = group.turn is None
        group.turn, group.dashed, group.aim = runner.id, 0, None
        runner.reacted = False
        start_turn(play, (runner.id,))
        before = [] if first else _rules(play).before_turn(play, runner)
        play.then(group, *before, OpenTurn(runner.id), EndTurn(runner.id), self)


class OpenTurn(Stored, Step):
    who: str

    def run(self, play: Play, group: Group) -> None:
        runner = play.present(group, self.who)
        if runner and not helpless(runner):
            play.ask(group, TurnAction(self.who))


class EndTurn(Stored, Step):
    who: str

    def run(self, play: Play, group: Group) -> None:
        if runner := play.creatures.get(self.who):
            runner.acted_in = play.chase.round
        if runner := play.present(group, self.who):
            play.then(group, *_rules(play).after_turn(play, runner))
            if runner.conditions or runner.mount:
                end_turn(play, runner)


class Run(Stored, Step):
    """Cover so many times one's speed: a move, a Dash, a bonus Dash or several at once."""

    who: str
    move: bool = True
    dash: bool = False
    bonus: bool = False

    def run(self, play: Play, group: Group) -> None:
        runner, rules = play.present(group, self.who), _rules(play)
        if runner is None or not speed(play, runner):
            return
        for bonus in [False] * self.dash + [True] * self.bonus:
            group.dashed += group.turn == runner.id
            rules.count_dash(play, runner, bonus=bonus)
        strides = self.move + self.dash + self.bonus
        cause = "bonus_dash" if self.bonus else "move"
        cause = ("double_dash" if self.bonus else "dash") if self.dash else cause
        rules.provoke(play, runner, strides * speed(play, runner))
        play.then(group, Stride(self.who, strides, cause))


class Stride(Stored, Step):
    """The movement itself, once any opportunity attack has had its say."""

    who: str
    strides: int
    cause: str

    def run(self, play: Play, group: Group) -> None:
        runner = play.present(group, self.who)
        if runner and speed(play, runner):
            play.rules.move(play, runner, self.strides * speed(play, runner), self.cause)


class Catch(Stored, Step):
    who: str
    quarry: str

    def run(self, play: Play, group: Group) -> None:
        runner, quarry = play.present(group, self.who), play.present(group, self.quarry)
        if runner and quarry and distance(runner, quarry) <= TOUCH:
            play.finish(quarry, "caught", "run_down")


class TurnAction(Action):
    """One answer is a whole turn: the action, and a move as far as makes sense."""

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])}'s turn"

    def detail(self, play: Play, group: Group, say: Voice) -> str:
        runner = play.creatures[self.who]
        if runner.side == "quarry" or not say.reads(runner):
            return ""
        return advice(play, runner, foes(play, runner)[0], say)

    def _going(
        self, play: Play, runner: Runner, option: Option, strides: int, say: Voice
    ) -> Option:
        """Preview a run, and let a pursuer with a choice of quarry make it."""
        others, feet = foes(play, runner), strides * speed(play, runner)
        before = distance(runner, others[0])
        if runner.side == "quarry":
            after = min(abs(runner.position + feet - other.position) for other in others)
            shelter = play.chase.shelter
            safe = shelter is not None and runner.position + feet - runner.start >= shelter
            preview = "Reaches shelter" if safe else f"{say.change(before, after)} ahead"
        else:
            preview = f"{say.change(before, max(min(before, TOUCH), before - feet))} behind"
            if len(others) > 1:
                option.targets = tuple(
                    Target(q.id, say.name(q), advice(play, runner, q, say), chosen=q is others[0])
                    for q in others
                )
        provokes = option.id != "disengage" and _rules(play).provoked(play, runner, feet)
        danger = f"{say.names(provokes)} may strike" if provokes else ""
        option.detail = ". ".join(filter(None, (preview, option.detail, danger)))
        return option

    def dash_option(
        self, play: Play, runner: Runner, say: Voice, *, main: bool, bonus: bool
    ) -> Option:
        cost = _rules(play).dash_cost(play, runner, main=main, bonus=bonus)
        return self._going(play, runner, Option("", "", cost), 2 * main + bonus, say)

    def moves(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        options = [Option("move", "Move without Dashing")]
        if runner.side == "quarry" and _rules(play).opportunity_attacks:
            options.append(Option("disengage", "Disengage", "No opportunity attacks"))
        for option in options:
            if speed(play, runner):
                self._going(play, runner, option, 1, say)
            else:
                option.reason = "Speed 0: cannot move"
        options.append(Option("pass", "Stay put", section="other"))
        if runner.side == "quarry":
            fight = "The chase ends for them, and combat resumes"
            return [*options, Option("fight", "Turn and fight", fight, section="other", grave=True)]
        return [self._catch_option(play, runner, say), *options]

    def _catch_option(self, play: Play, runner: Runner, say: Voice) -> Option:
        others = foes(play, runner)
        near = [quarry for quarry in others if _within_move(play, runner, quarry)]
        option = Option("catch", "Catch", "Attack, grapple or shove: combat resumes")
        if not near:
            away, pace = say.feet(distance(runner, others[0])), say.feet(speed(play, runner))
            option.reason = f"{say.name(others[0])} is {away} away: a {pace} move does not reach"
        elif len(near) == 1:
            option.label = f"Catch {say.name(near[0])}"
        else:
            option.targets = tuple(Target(q.id, say.name(q), chosen=q is near[0]) for q in near)
        return option

    def ruler(self, play: Play, runner: Runner) -> attacks.Ruler:
        """A quarry strikes and then moves; a pursuer moves and then strikes."""
        closing = speed(play, runner) if runner.side == "pursuers" else 0

        def measure(other: Runner) -> int:
            feet = distance(runner, other)
            return max(min(feet, TOUCH), feet - closing)

        return measure

    def autopilot(self, play: Play, group: Group) -> Reply:
        runner = play.creatures[self.who]
        if runner.side == "pursuers" and _within_move(play, runner, foes(play, runner)[0]):
            return Reply("catch")
        if not speed(play, runner):
            return PASS
        double = not self.bonus_used and can_double(runner) and _rules(play).bonus_is_free(play)
        return DOUBLE_DASH if double else DASH

    def bonus(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        if reply.option == "bonus:dash" and reply.targets:
            group.aim = reply.targets[0]
        return super().bonus(play, group, runner, reply)

    def take(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        who, (kind, _, number) = self.who, reply.option.partition(":")
        targets = [play.owner(play.creatures[id]) for id in reply.targets]
        quarry = [one for one in targets if one.side == "quarry" and runner.side == "pursuers"]
        if kind == "catch":
            quarry = quarry or foes(play, runner)[:1]
        group.aim = max(quarry, key=lambda one: distance(runner, one)).id if quarry else None
        if kind == "fight":
            play.finish(runner, "caught", "fought")
            return []
        if kind in ("dash", "dash+dash", "move"):
            return [Run(who, dash=kind != "move", bonus=kind == "dash+dash")]
        if kind == "pass":
            return [Deed(who, reply)]
        if kind == "catch":
            return [Run(who), Catch(who, quarry[0].id)]
        if not quarry:
            return [Deed(who, reply), Run(who)]
        melee = kind == "attack" and attacks.reach(runner.sheet.attacks[int(number)])
        return [Run(who), Deed(who, reply), *([Catch(who, quarry[0].id)] if melee else [])]


class FallBehind(Stored, Step):
    """F6, at the end of a round."""

    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        limit = play.chase.long_range
        rearmost = min(runner.position for runner in play.active(group, "quarry"))
        foremost = max(runner.position for runner in play.active(group, "pursuers"))
        for pursuer in play.running(group, "pursuers"):
            if rearmost - pursuer.position > limit:
                play.finish(pursuer, "out", "outpaced")
        for runner in play.running(group, "quarry"):
            if runner.position - foremost > limit:
                play.finish(runner, "escaped", "outran")
        out_of_rounds(play, group)


def _rules(play: Play) -> "Turns":
    return cast(Turns, play.rules)


class Turns(Ruleset):
    long_range = 600
    own_positions = True
    opportunity_attacks: ClassVar[bool] = False

    def before_turn(self, play: Play, runner: Runner) -> list[Step]:
        return []

    def after_turn(self, play: Play, runner: Runner) -> list[Step]:
        return []

    def count_dash(self, play: Play, runner: Runner, *, bonus: bool) -> None:
        return None

    def provoked(self, play: Play, runner: Runner, feet: int) -> list[Runner]:
        """Those who could strike at it if it ran so far."""
        return []

    def provoke(self, play: Play, runner: Runner, feet: int) -> None:
        return None

    @abstractmethod
    def dash_cost(self, play: Play, runner: Runner, *, main: bool, bonus: bool) -> str: ...

    @abstractmethod
    def bonus_is_free(self, play: Play) -> bool: ...

    def begin_round(self, play: Play, group: Group) -> list[Step]:
        return [NextTurn(), FallBehind()]

    def turn_order(self, play: Play, group: Group) -> list[Runner]:
        return sorted(play.active(group, "quarry") + play.active(group, "pursuers"), key=_rank)

    def _destination(self, play: Play, runner: Runner, feet: int) -> int:
        """Only a catch brings anyone within 5 ft of the other side."""
        here = runner.position
        if runner.side == "pursuers":
            quarry = aim(play, runner)
            if quarry is None:
                return here
            feet = min(feet, max(0, distance(runner, quarry) - TOUCH))
            return here + feet if quarry.position >= here else here - feet
        if feet < 0:
            behind = [foe.position + TOUCH for foe in foes(play, runner) if foe.position <= here]
            return min(here, max([here + feet, *behind]))
        shelter = play.chase.shelter
        return (
            here + feet if shelter is None else max(here, min(here + feet, runner.start + shelter))
        )

    def move(
        self, play: Play, runner: Runner, feet: int, cause: str, contest: tuple[Rolled, ...] = ()
    ) -> None:
        group = play.group_of(runner)
        before, shift = group.gap, self._destination(play, runner, feet) - runner.position
        movers = [runner]
        running, active = play.running(group, runner.side), play.active(group, runner.side)
        if len(active) < len(running) and runner is active[0]:
            movers += [ally for ally in running if ally not in active]
        for mover in movers:
            play.place(mover, mover.position + shift)
        self.review(play, group)
        gained = abs(shift) if feet >= 0 else -abs(shift)
        tell_move(play, runner, movers, cause, gained, before, contest)
        shelter = play.chase.shelter
        if shelter is not None and runner.side == "quarry":
            for mover in movers:
                if mover.position - mover.start >= shelter:
                    play.finish(mover, "escaped", "sheltered")

    def dash(self, play: Play, runner: Runner, *, bonus: bool) -> None:
        Run(runner.id, move=False, dash=not bonus, bonus=bonus).run(play, play.group_of(runner))

    def teleport(self, play: Play, runners: list[Runner], feet: int, cause: str) -> None:
        for runner in runners:
            self.move(play, runner, feet, cause)

    def review(self, play: Play, group: Group) -> None:
        quarry, pursuers = play.active(group, "quarry"), play.active(group, "pursuers")
        group.gap = min([distance(q, p) for q in quarry for p in pursuers], default=group.gap)

    def has_acted(self, play: Play, runner: Runner) -> bool:
        return runner.acted_in == play.chase.round > 0

    def before_action(self, play: Play, runner: Runner) -> bool:
        return TurnAction(runner.id) in play.group_of(runner).asks.values()

    def rewind(self, play: Play, group: Group) -> None:
        unplayed = TurnAction(group.turn or "")
        if unplayed in group.asks.values():
            group.asks = {id: ask for id, ask in group.asks.items() if ask != unplayed}
            group.agenda = [step for step in group.agenda if step != EndTurn(unplayed.who)]
            group.turn = None

    def admit(self, play: Play, group: Group, runner: Runner) -> None:
        return None

    def set_gap(self, play: Play, group: Group, gap: int) -> None:
        shift = gap - group.gap
        for runner in play.running(group, "quarry"):
            play.place(runner, runner.position + shift)
            if play.chase.status == "setup":
                runner.start = runner.position
        group.gap = gap
        self.review(play, group)
