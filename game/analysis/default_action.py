"""What Enter does. The fight's screen and the `reflex` bot both ask `default_action`."""

from collections.abc import Iterator
from functools import cached_property

from game.analysis import attacks, held_aims, hush, net_moves, onward, stopping
from game.analysis.mounted_guns import better_gun
from game.analysis.remembered import is_cold
from game.analysis.risks import Risks
from game.analysis.suggestion import END_TURN, LastMove, Suggestion, out_of_the_blast, see_to_gun, suggest
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.refusal import Refusal
from game.model.scene import View
from game.rules import check
from game.rules.gunfire import shooting
from game.rules.net import decking
from game.rules.space import movement
from game.rules.vehicles import driving

MOST_WEIGHED = 4
WORTH_HIDING = 0.15
"""How much more getting up must risk for one who has just ducked to stay down."""


class Choices:
    """What a fighter can do about the enemy this turn."""

    def __init__(self, view: View, who: int, like: "Choices | None" = None) -> None:
        """`like` is an earlier `Choices` of the same turn. What it has worked out is kept."""
        self.view, self.who = view, who
        self.ducked = False
        """Whether its last order, in this same turn, was to get down."""
        self.moved: LastMove | None = None
        """The last move that the player gave it, if that was lately."""
        self._favourites: dict[int, attacks.AttackOption] = {}
        vars(self).update(vars(like) if like else {})

    @cached_property
    def default(self) -> Suggestion | None:
        return default_action(self.view, self.who, self)

    @cached_property
    def targets(self) -> list[int]:
        return attacks.targets(self.view, self.who)

    @cached_property
    def enemies(self) -> list[int]:
        """The targets, less the vehicles that no one is using."""
        return [target for target in self.targets if not attacks.is_idle_vehicle(self.view, target)]

    @cached_property
    def hidden(self) -> list[int]:
        """The enemies behind cover on whom an aim could be held."""
        return held_aims.hidden_targets(self.view, self.who)

    @cached_property
    def lurker(self) -> list[int]:
        """The first of the hidden enemies who may well be there still, or an empty list."""
        return [enemy for enemy in self.hidden if not is_cold(self.view, enemy)][:1]

    @cached_property
    def must_rise(self) -> bool:
        """Whether getting up might give a shot where there is none."""
        down = self.view.stance[self.who].down
        return down and not self.enemies and check.refusal(self.view, self.who, o.Rise()) is None

    @cached_property
    def cannot_fire(self) -> str | None:
        view, who = self.view, self.who
        if self.enemies:
            return None
        unable = check.hindrance(view, who, o.Fire) or shooting.check_gun(view, who)
        if unable is Refusal.NO_GUN:
            return "no gun in hand" if view.mount(who) else "no enemy within a charge"
        return unable or (None if self.must_rise else "no enemy in this fighter's sight")

    @cached_property
    def lacks_only_a_target(self) -> bool:
        view, who = self.view, self.who
        return not (
            self.enemies or self.must_rise or check.hindrance(view, who, o.Fire) or shooting.check_gun(view, who)
        )

    def _favourite(self, target: int) -> attacks.AttackOption:
        if target not in self._favourites:
            self._favourites[target] = attacks.favourite(self.view, attacks.options(self.view, self.who, target))
        return self._favourites[target]

    def favourites(self) -> Iterator[attacks.AttackOption]:
        """The best attack on each of the first few enemies, where it has no friend under it."""
        for target in self.enemies[:MOST_WEIGHED]:
            option = self._favourite(target)
            stuns = isinstance(option.order, o.Strike) and option.order.stun
            if not option.friends and (stuns or (self.view.side, target) not in self.view.wanted):
                yield option

    @cached_property
    def best(self) -> attacks.AttackOption | None:
        """The attack that is worth making, if one is.

        Targets are ranked by their shots, so a blow in place of a barred shot gives way to a better shot at another.
        """
        hopeful = (option for option in self.favourites() if not attacks.is_hopeless(option))
        first = next(hopeful, None)
        if first is None or first.rounds or shooting.check_gun(self.view, self.who):
            return first
        if first.target in self.view.nerves and self.view.nerves[first.target].alarmed:
            return first
        return max((first, *hopeful), key=lambda option: round(attacks.worth(self.view, option), 6))

    @cached_property
    def barred(self) -> attacks.AttackOption | None:
        """An attack that would be worth making but for a friend under it."""
        found = map(self._favourite, self.enemies[:1])
        return next((option for option in found if option.friends and not attacks.is_hopeless(option)), None)

    def bump(self, enemy: int) -> o.Strike | o.Takedown:
        """The blow that walking into an enemy strikes."""
        if check.refusal(self.view, self.who, o.Takedown(enemy)) is None:
            return o.Takedown(enemy)
        return o.Strike(enemy, stun=attacks.is_to_live(self.view, enemy))


def at_the_wheel(view: View, who: int) -> int | None:
    """The vehicle that a fighter could drive this turn."""
    vehicle = driving.driven_by(view, who)
    if vehicle is None or check.refusal(view, who, o.Drive(driving.speeds(view, vehicle)[0])):
        return None
    return vehicle


def _attack(option: attacks.AttackOption) -> Suggestion:
    """A blow from afar begins with the move."""
    return Suggestion(
        option.name, o.Go(option.path) if option.path else option.order, enemy=option.target, attack=option
    )


def _rearm(view: View, who: int, best: attacks.AttackOption) -> Suggestion | None:
    """A gun that is jammed or empty is seen to, and not carried at an enemy as a club."""
    if not best.path or attacks.is_to_live(view, best.target) or shooting.check_gun(view, who) is Refusal.NO_GUN:
        return None
    return see_to_gun(view, who, then_watch=False)


def _take_aim(choices: Choices) -> Suggestion | None:
    """A second's aim, where it is long odds and not armour that make a shot hopeless."""
    view, who = choices.view, choices.who
    if view.trigger[who].aim_at in choices.enemies:
        return None
    for option in choices.favourites():
        if not attacks.is_futile(option) and check.refusal(view, who, order := o.Aim(option.target)) is None:
            return Suggestion("aims at", order, enemy=option.target)
    return None


def default_action(view: View, who: int, choices: Choices | None = None) -> Suggestion | None:
    """The order that Enter gives, at once or from the panel that it opens. None where it gives none.

    It never steps or gets up into an aim that the side can see, except to leave a worse blast, or to close with a blade
    or a club: one who stands still with that is shot all the same. Nor does it undo a duck in the same turn.
    """
    if escape := out_of_the_blast(view, who):
        return escape
    choices = choices or Choices(view, who)
    found = _obvious(view, who, choices)
    if found is None:
        return None
    if not held_aims.drawn_by(view, who, found.order):
        undoes = choices.ducked and isinstance(found.order, o.Rise) and _is_safer_down(view, who)
        return Suggestion("stays down", o.Wait()) if undoes else found
    if view.stance[who].down:
        return Suggestion("stays down", o.Wait(), "lie low")
    if found.enemy is not None and shooting.check_gun(view, who) is Refusal.NO_GUN:
        return found
    watch = attacks.best_watch(view, who)
    return END_TURN if check.refusal(view, who, watch) else Suggestion("watches", watch)


def _is_safer_down(view: View, who: int) -> bool:
    risks = Risks(Exposure(view, who))
    return risks.at(risks.exposure.staying._replace(down=False)).hurt >= risks.at().hurt + WORTH_HIDING


def _obvious(view: View, who: int, choices: Choices) -> Suggestion | None:
    if decking.node_of(view, who) is not None:
        return Suggestion("works the net", net_moves.moves(view, who, push=False, improvising=False)[0].order)
    if (vehicle := at_the_wheel(view, who)) is not None:
        drive = stopping.straight_on(view, vehicle)
        return Suggestion("drives on" if drive.speed == view.motion[vehicle].speed else "brakes", drive)
    if job := onward.at_hand(view, who):
        return job
    if movement.walk_left(view, who) < 0:
        return _attack(choices.best) if choices.best else END_TURN
    if who in view.task and view.task[who].name == "reloading" and check.refusal(view, who, o.Reload()) is None:
        return Suggestion("reloads", o.Reload(), "finish")
    if prey := hush.takedown(view, who):
        guard, path = prey
        return Suggestion(
            "steals up on" if path else "takes down", o.Go(path) if path else o.Takedown(guard), None, path, guard
        )
    if gun := better_gun(view, who):
        return Suggestion("lets go of the gun" if gun.gun is None else "works", gun)
    if choices.best:
        return _rearm(view, who, choices.best) or _attack(choices.best)
    if suggestion := _take_aim(choices) or suggest(view, who, choices.moved):
        return suggestion
    if choices.must_rise and not choices.cannot_fire:
        return Suggestion("gets up", o.Rise())
    return onward.next_step(view, who) or (END_TURN if view.destination(view.side) else None)
