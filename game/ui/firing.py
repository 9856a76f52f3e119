"""The ways of firing at a target, each with its odds, for the aim panel to compare."""

from typing import NamedTuple

from game.explain import describe, terms
from game.explain.text import Row, Span, percent, row
from game.model.chance import Chance
from game.model.orders import Fire, Spray, Watch
from game.model.scene import View
from game.rules import check, odds, recoil, shooting, suppression
from game.rules.cover import shelter_from
from game.ui import layout


class Option(NamedTuple):
    order: Fire | Spray
    chances: list[Chance]
    """Of each attack roll; for a spray, the target's Luck."""
    forecast: odds.Forecast
    friends: list[int]
    """Those of the shooter's side who would be under it."""

    @property
    def name(self) -> str:
        order = self.order
        if isinstance(order, Spray):
            return f"spray {order.rounds}"
        return f"burst {order.rounds}" if order.mode == "burst" else order.mode

    @property
    def worth(self) -> float:
        """What the panel opens on: harm first, then a pin, and a little thrift."""
        rounds = self.order.rounds if isinstance(self.order, Spray) else shooting.rounds_of(self.order)
        return (
            self.forecast.out
            + 0.7 * self.forecast.wound
            + 0.25 * self.forecast.pinned
            - 0.003 * rounds
            - 0.3 * len(self.friends)
        )


def option(view: View, who: int, target: int, order: Fire | Spray) -> Option:
    if isinstance(order, Spray):
        chances, suppresses = [suppression.luck_chance(view, target, who)], True
    else:
        chances, suppresses = shooting.shot_chances(view, who, order), order.mode == "burst"
    under = suppression.under_fire(view, view.at(who), view.at(target)) if suppresses else []
    friends = [other for other in under if view.side_of(other) == view.side]
    return Option(order, chances, odds.forecast(view, who, target, order), friends)


def options(view: View, who: int, target: int, rounds: int) -> list[Option]:
    """Every way that the gun in hand can fire at a target now, with `rounds` for the long burst and the spray."""
    rounds = min(rounds, shooting.longest_burst(view, who))
    bursts = (Fire(target, "burst", length) for length in dict.fromkeys((shooting.SHORTEST_BURST, rounds)))
    orders: list[Fire | Spray] = [Fire(target), Fire(target, "double"), *bursts]
    if rounds >= suppression.ROUNDS_FOR_LUCK:
        orders.append(Spray(view.at(target), rounds))
    return [option(view, who, target, order) for order in orders if check.refusal(view, who, order) is None]


def targets(view: View, who: int) -> list[int]:
    """The enemies that can be shot, likeliest to be hurt first."""
    weapon = view.weapon(who)
    able = [enemy for enemy in view.enemies(view.side) if check.refusal(view, who, Fire(enemy)) is None]

    def promise(enemy: int) -> tuple[bool, int]:
        assert weapon is not None
        guard = odds.guard_of(view, enemy, shelter_from(view, view.at(enemy), view.at(who)))
        damage = odds.expected_damage(weapon, Fire(enemy), shooting.shot_chances(view, who, Fire(enemy)), guard)
        return not view.nerves[enemy].fleeing, damage

    return sorted(able, key=promise, reverse=True)


def best_watch(view: View, who: int) -> Watch:
    """A double, unless recoil would spoil it."""
    weapon = view.weapon(who)
    if weapon is None or check.refusal(view, who, Watch(2)):
        return Watch()
    penalties = recoil.penalties(view.trigger[who].recoil, recoil.control(view, who, weapon), weapon, "double")
    return Watch(2 if sum(penalties) > -30 else 1)


def _figure(probability: float) -> str:
    return percent(probability).removesuffix("%") if probability > 1e-9 else "-"


def table(choices: list[Option], chosen: int, width: int) -> list[Row]:
    gap = 5 if width >= 33 else 4
    rows = [layout.spread([], row(Span(f"needs {'hurt':>{gap}}{'out':>{gap}}{'pin':>{gap}}%", "dim")), width)]
    for index, choice in enumerate(choices):
        needs = "luck" if isinstance(choice.order, Spray) else ",".join(str(chance.total) for chance in choice.chances)
        forecast = choice.forecast
        figures = "".join(f"{_figure(value):>{gap}}" for value in (forecast.wound, forecast.out, forecast.pinned))
        name = row(Span("▸" if index == chosen else " ", "accent"), Span(choice.name, "bold" * (index == chosen)))
        line = layout.spread(name, row(Span(needs, "accent bold"), f" {figures} "), width)
        rows.append(layout.clickable(layout.highlighted(line, width) if index == chosen else line, f"option:{index}"))
    return rows


def working(view: View, who: int, target: int, choice: Option, width: int) -> list[Row]:
    """The chosen option's terms, and what else stands in its way."""
    first, *later = choice.chances
    items = terms.chance_items(first)
    if isinstance(choice.order, Spray):
        items[0] = f"hit unless it passes {items[0]}"
    for chance in later:
        if chance.terms != first.terms:
            changes = {name: points for name, points in chance.terms.items() if first.terms.get(name) != points}
            items.append(
                "second shot: " + (", ".join(f"{name} {points:+}" for name, points in changes.items()) or "no aim")
            )
    rows = layout.listed(items, width)
    if choice.friends:
        rows += layout.prose(
            f"Under it: {', '.join(view.identity[friend].name for friend in choice.friends)}", width, "foe bold"
        )
    shelter = shelter_from(view, view.at(target), view.at(who))
    if shelter is None:
        return [*rows, row(Span("No cover from here", "good"))]
    if shelter.flimsy:
        return rows + layout.prose(
            f"Flimsy cover: d{shelter.flimsy} off {describe.COVER_TAKES[shelter.cover]}", width, "dim"
        )
    return rows + layout.prose(f"Cover takes {describe.COVER_TAKES[shelter.cover]}", width, "bad")
