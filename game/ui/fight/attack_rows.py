"""The aim panel's table of attacks, and the working of the one chosen."""

from itertools import accumulate

from game.analysis.attacks import AttackOption, is_to_live
from game.explain import describe, terms
from game.explain.chores import odds_of
from game.explain.names import bare
from game.explain.text import Row, Span, percent, row
from game.model import term_keys
from game.model.geometry import Cell
from game.model.orders import Fire, Hurl, Spray, Strike
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.rules.core import damage
from game.rules.gunfire import recoil, rotary, shooting, suppression, telling, wear
from game.rules.melee import striking
from game.rules.space.cover import shelter_against
from game.ui.toolkit import keys, layout


def _figure(probability: float) -> str:
    return percent(probability).removesuffix("%") if probability > 1e-9 else "-"


def _placing(view: View, who: int, choice: AttackOption) -> telling.Placing:
    weapon, order = view.weapon(who), choice.order
    return telling.placing_of(view, who, weapon, order) if weapon and isinstance(order, Fire) else telling.ORDINARY


def burst_rows(view: View, who: int, at: Cell, rounds: int, width: int) -> list[Row]:
    """What a burst or spray does besides hitting: to the cover, and to those round its mark."""
    weapon, rows = view.weapon(who), []
    if weapon and wear.cover_struck(view, who, at) and (chance := wear.wear_chance(view, weapon, rounds)):
        rows += layout.prose(f"{odds_of(view.rules, chance)} to wear the cover down", width, "good")
    if suppression.wide_zone(view, at, rounds):
        rows += layout.prose(f"All within {view.rules.suppression.wide_radius} m test Nerve", width, "good")
    return rows


def stray_rows(view: View, who: int, at: Cell, width: int) -> list[Row]:
    behind, weapon = wear.in_the_way(view, who, at), view.weapon(who)
    if behind is None or not view.spares(view.side, behind) or (weapon and weapon.radius):
        return []
    return layout.prose(f"Strays may hit {view.identity[behind].name}", width, "foe bold")


def table(rules: Ruleset, choices: list[AttackOption], names: list[str], chosen: int, width: int) -> list[Row]:
    """Its corner has the key for the full odds, as the rows under the table may not fit."""
    gap = 5 if width >= 33 else 4
    columns = Span(f"needs {'hurt':>{gap}}{'out':>{gap}}{'pin':>{gap}}%", "dim")
    rows = [layout.spread(keys.button("odds", "chart"), [columns], width)]
    for index, choice in enumerate(choices):
        rolls = (str(terms.needed(rules, chance)) for chance in choice.chances)
        needs = "luck" if isinstance(choice.order, Spray) else ",".join(rolls)
        forecast = choice.forecast
        figures = "".join(f"{_figure(value):>{gap}}" for value in (forecast.wound, forecast.out, forecast.pinned))
        name = row(Span("▸" if index == chosen else " ", "accent"), Span(names[index], "bold" * (index == chosen)))
        line = layout.spread(name, row(Span(needs, "accent bold"), f" {figures} "), width)
        rows.append(layout.clickable(layout.highlighted(line, width) if index == chosen else line, f"option:{index}"))
    return rows


def _recoil_costs(choice: AttackOption) -> list[int]:
    return [chance.terms.get(term_keys.RECOIL, 0) for chance in choice.chances]


def recoil_bites(choices: list[AttackOption]) -> bool:
    return any(any(_recoil_costs(choice)) for choice in choices)


def recoil_table(view: View, who: int, choices: list[AttackOption], width: int) -> list[Row]:
    """For each way of firing that kicks, how the recoil climbs and what that takes off. All bursts kick alike."""
    weapon, ways = view.weapon(who), {each.order.mode: each for each in choices if isinstance(each.order, Fire)}
    if weapon is None or not any(any(recoil.kicks(view.rules, weapon, mode)) for mode in ways):
        return []
    pose = shooting.firing_pose(view, who)
    held = recoil.control(view, who, weapon, down=pose.down, moved=pose.moved)
    lines = [layout.clip(row(Span(f"Recoil over control {held} costs:", "dim")), width)]
    for mode, choice in ways.items():
        kicks, costs = recoil.kicks(view.rules, weapon, mode), _recoil_costs(choice)
        if any(kicks) or any(costs):
            climb = "→".join(map(str, accumulate(kicks, initial=view.trigger[who].recoil)))
            way, taken = f"{mode:<6} {climb}", ",".join(map(str, costs))
            taken += " to hit" * (len(f"{way} {taken} to hit") <= width)
            lines.append(layout.spread(row(way), [Span(taken, "bad") if any(costs) else Span("nothing", "dim")], width))
    return [layout.clickable(line, f"recoil:{who}") for line in lines]


def working(view: View, who: int, target: int, choice: AttackOption, width: int) -> list[Row]:
    """The chosen option's terms, and what else stands in its way."""
    first, *later = choice.chances
    items = terms.chance_items(first)
    if isinstance(choice.order, Spray):
        items[0] = f"hit unless it passes {items[0]}"
    for chance in later:
        if chance.terms != first.terms:
            changes = {name: points for name, points in chance.terms.items() if first.terms.get(name) != points}
            items.append(
                "second shot: " + (", ".join(terms.signed(name, points) for name, points in changes.items()) or "plain")
            )
    rows = layout.listed(items, width)
    if choice.others:
        felled = choice.forecast.out + sum(other.out for other in choice.others)
        rows += layout.prose(f"Catches {len(choice.others) + 1}: {felled:.1f} out on average", width, "good")
    if is_to_live(view, choice.target) and not (
        isinstance(choice.order, Strike) and (choice.order.stun or choice.order.entangle)
    ):
        rows += layout.prose("Real damage: a death loses", width, "foe bold")
    there = shooting.target_pose(view, who, target).at
    strays = stray_rows(view, who, there, width) if choice.rounds else []
    behind = wear.in_the_way(view, who, there) if strays else None
    if under := [view.identity[friend].name for friend in choice.friends if friend != behind]:
        strays += layout.prose(f"Under it: {', '.join(under)}", width, "foe bold")
    placing = _placing(view, who, choice)
    bonus = "".join(f", {points:+} damage" for _, points in placing.bonus)
    if placing.location:
        return strays + layout.prose(f"Called shot: {placing.location}{bonus}", width, "good") + rows
    if placing.bonus:
        rows = layout.prose(f"Close fire{bonus}", width, "good") + rows
    rows += _in_its_way(view, who, target, choice, width)
    return strays + rows + (burst_rows(view, who, there, choice.rounds, width) if choice.rounds > 2 else [])


def _in_its_way(view: View, who: int, target: int, choice: AttackOption, width: int) -> list[Row]:
    order, weapon, rows = choice.order, view.weapon(who), []
    if isinstance(order, Strike):
        blow, guard = (
            striking.blow_of(view, who, order, 50),
            striking.defence(view, target) if target in view.body else None,
        )
        bonus = sum(points for _, points in blow.bonus)
        if order.entangle:
            rows += layout.prose("No wound, but each hit holds it for a turn.", width, "good")
        else:
            effect = f"{blow.die}{f'{bonus:+}' * bool(bonus)}{' stun' * blow.stun}"
            rows.append(row(Span(f"{striking.weapon_of(view, who).name}: {effect}", "dim")))
        rows.append(
            row(
                Span(f"It may {guard[0]}: {odds_of(view.rules, guard[1])}", "bad")
                if guard
                else Span("It cannot defend", "good")
            )
        )
        return rows
    if isinstance(order, Hurl):
        weapon = view.kit[who].weapons[order.weapon]
        rows.append(row(Span(f"Throws the {bare(weapon.name)}, {weapon.damage}", "dim")))
    elif weapon and weapon.rotary:
        rows += layout.prose(
            f"Then {odds_of(view.rules, rotary.torque_chance(view, who))} not to be dazed", width, "dim"
        )
    if target in view.hull:
        return rows + layout.prose(
            f"Each hit loses {damage.hull_protection(view.rules, view.hull[target])}", width, "bad"
        )
    if weapon and weapon.radius:
        return rows + layout.prose(f"Hits all within {weapon.radius} m", width, "dim")
    shelter = shelter_against(view, target, who)
    if shelter is None:
        return [*rows, row(Span("No cover from here", "good"))]
    takes = describe.COVER_TAKES[shelter.cover]
    if shelter.flimsy:
        return rows + layout.prose(f"Flimsy cover: d{shelter.flimsy} off {takes}", width, "dim")
    return rows + layout.prose(f"Cover takes {takes}", width, "bad")
