"""Throwing a grenade."""

from functools import cached_property

from game.analysis import answers, held_aims, smoke, throws
from game.analysis.remembered import recalled
from game.analysis.risks import Risks
from game.analysis.tells import against
from game.analysis.threat import either, known_enemies
from game.explain import terms
from game.explain.chores import odds_of
from game.explain.describe import known_as
from game.explain.gunfire.blasts import sheltered, unseen
from game.explain.text import Row, Span, percent, row, sentence, whole_metres
from game.model.geometry import METRE, Cell, distance, square
from game.model.orders import Drop, Lob, Prime
from game.rules import check
from game.rules.core import damage, odds
from game.rules.gunfire import blasts, suppression
from game.rules.space import movement
from game.rules.space.cover import shelter_of
from game.rules.space.lines import line
from game.session.plans.lookout import listed
from game.ui.fight.alarm import named
from game.ui.fight.alternative_rows import risk_figure
from game.ui.fight.inspect import entity_at
from game.ui.fight.modes.base import CursorMode, ModeHost
from game.ui.map.marks import Marks, side_tone, wash
from game.ui.toolkit import keys, layout
from game.ui.toolkit.keys import Action


def caught_rows(
    mode: CursorMode, blow: damage.Blow, radius: int, width: int, direct: damage.Blow | None = None
) -> list[Row]:
    """Whom a blast at the cursor would catch, and what it would do to each. Those at its heart take `direct`."""
    view, home, rows = mode.view, mode.screen.stage.home, []
    for other in sorted(blasts.caught(view, mode.cursor, radius), key=lambda other: not view.spares(view.side, other)):
        hit = direct if direct and blasts.is_direct(view, mode.cursor, other) else blow
        result = odds.outcome(view, other, {(hit,): 1.0}, shelter_of(view, other, mode.cursor))
        name = Span(view.identity[other].name, side_tone(view, other, home) + " bold" * view.spares(view.side, other))
        rows.append(layout.spread([name], row(f"{percent(result.wound)} {percent(result.out):>4}"), width))
    for find, words in ((sheltered, "safe behind cover"), (unseen, "unseen, if there")):
        for other in find(view, mode.cursor, radius):
            rows.append(layout.spread(row(known_as(view, other)), row(Span(words, "dim")), width))
    heading = layout.spread(row(Span("If it lands true", "dim")), row(Span("hurt  out", "dim")), width)
    return [heading, *rows] if rows else [row(Span("No one known is in the blast", "dim"))]


class LobMode(CursorMode):
    deed = "throw it there"
    brief_card = True

    def __init__(self, screen: ModeHost, offered: Lob | None = None, *, ducks: bool = False) -> None:
        """It opens on the throw that the turn's panel offers, or on a cooked grenade's mark."""
        super().__init__(screen)
        self._as_it_is, self._ducked = self.view, smoke.ducked_for_a_throw(self.view, self.who)
        if ducks:
            self._toggle_duck()
        self.kinds = blasts.grenades(self.view, self.who)
        self.kind, self._offered = self.kinds[0], offered
        mark = throws.live_mark(self.view, self.who, self.kind)
        if offered and mark is None:
            self.kind, mark = offered.weapon, offered.at
        elif mark is None and self._screens:
            self.kind = self._screens[0].weapon
        self.point_at(mark or next(iter(self.stops()), None) or self._open_ground())
        self._makeshift = None if mark or self.stops() else self.order
        """The throw at open ground that the mode began with, if no enemy was in reach."""
        self._proposed = None if blasts.is_cooked(self.view, self.who) else self.cursor
        """Where the mode put the cursor. If it is still there, a change of grenade moves it to that one's best mark."""
        self._warned_of: Lob | None = None
        self.cooking = False
        """Whether the panel shows the cooking of the grenade, in place of a throw now."""

    @property
    def ducks(self) -> bool:
        """Whether the fighter gets down before it throws. The mode's view then shows it down."""
        return self.view is self._ducked

    def _toggle_duck(self) -> None:
        self.view = self._as_it_is if self.ducks else self._ducked or self._as_it_is

    def _friends_caught(self, at: Cell) -> list[int]:
        view, weapon = self.view, self.view.kit[self.who].weapons[self.kind]
        caught = () if weapon.smokes else blasts.caught(view, at, weapon.radius)
        return [other for other in caught if view.spares(view.side, other)]

    def _open_ground(self) -> Cell:
        """A mark that catches no friend: as far towards the nearest enemy as can be, or else just clear of the thrower.

        If every place catches someone, it is one that spares the thrower.
        """
        view, clear = self.view, self.view.kit[self.who].weapons[self.kind].radius + 1
        enemies = self.nearest_first(list(known_enemies(view).values()))
        around = [cell for cell in square(self.here, 2 * clear).cells() if cell in view.ground and cell != self.here]
        around.sort(key=lambda cell: abs(distance(self.here, cell) - clear * METRE))
        cells = (*(reversed(line(self.here, enemies[0])[1:]) if enemies else ()), *around)
        able = (
            cell for cell in cells if cell in view.ground and not check.refusal(view, self.who, Lob(self.kind, cell))
        )
        caught: dict[Cell, list[int]] = {}
        for cell in able:
            caught[cell] = self._friends_caught(cell)
            if not caught[cell]:
                return cell
        return min(caught, key=lambda cell: (self.who in caught[cell], len(caught[cell])), default=around[0])

    @property
    def order(self) -> Lob:
        return Lob(self.kind, self.cursor, self.push)

    @cached_property
    def _screens(self) -> list[Lob]:
        """The throws of smoke that best cut the shots set up against friends, the worst shot first."""
        aimed = smoke.friends_in_line(self.view, self.who, self.known_tells())
        found = (answers.screen_for(self.view, self.who, tell, friend) for tell, friend in aimed)
        return [screen.order for screen in found if screen]

    def stops(self) -> list[Cell]:
        places = known_enemies(self.view).values()
        cells = [
            cell
            for cell in places
            if cell != self.here and check.refusal(self.view, self.who, Lob(self.kind, cell)) is None
        ]
        weapon = self.view.kit[self.who].weapons[self.kind]
        screens = [order.at for order in self._screens] if weapon.smokes else []
        return list(dict.fromkeys(screens + self.thickest_first(cells, weapon.radius)))

    def confirm(self) -> None:
        if self.cursor == self.here:
            self.screen.say("Move the cursor to where it should land.")
            return
        if self.cooking:
            self.screen.give(Prime(self.cursor))
            return
        if self.order != self._warned_of and (friends := self._friends_caught(self.cursor)):
            self._warned_of = self.order
            self.screen.say(f"That would catch {self.view.identity[friends[0]].name}. Press again to throw it.")
            return
        if self.ducks:
            self.screen.give(Drop(), then=self._throw)
        else:
            self._throw()

    def _throw(self) -> None:
        if self.order == self._offered:
            self.screen.planner.discretion.entrust(self.view, self.who)
        self.screen.give(self.order)

    def _cook(self) -> None:
        """The first press shows what it would do."""
        if self.cooking:
            self.confirm()
        self.cooking, self.view = True, self._as_it_is

    def _throw_now(self) -> None:
        self.cooking = False

    def _next_kind(self) -> None:
        self.kind = self.kinds[(self.kinds.index(self.kind) + 1) % len(self.kinds)]
        offered = [self._offered.at] if self._offered and self._offered.weapon == self.kind else []
        if self.cursor == self._proposed:
            self._proposed = next(iter(offered or self.stops()), None) or self._open_ground()
            self.point_at(self._proposed)

    def actions(self) -> list[Action]:
        cook = self.offer("aim", "Cook it for this mark, to go off as it lands", Prime(self.cursor), "cook", self._cook)
        if self.cooking:
            return [
                cook,
                cook._replace(name="confirm", brief=""),
                Action("grenade", "Throw it now instead", self._throw_now, brief="throw now"),
                *super().actions(),
            ]
        duck = Action("stance", "Stay up to throw" if self.ducks else "Get down to throw", self._toggle_duck)
        return [
            self.offer("grenade", "Throw", self.order, "throw", self.confirm),
            *(self.offer(name, "Throw", self.order, run=self.confirm) for name in ("confirm", "fire")),
            Action("mode", "Another kind", self._next_kind, None if len(self.kinds) > 1 else "no other kind", "kind"),
            cook,
            *[duck] * bool(self._ducked),
            self.push_action(),
            *super().actions(),
        ]

    def overlay(self) -> tuple[Marks, Marks]:
        if check.refusal(self.view, self.who, self.order):
            return {}, self.cursor_mark()
        weapon = self.view.kit[self.who].weapons[self.kind]
        zone = blasts.zone(self.view, self.cursor, weapon.radius)
        bounces = (
            blasts.scattered(self.view, self.cursor, way, metres)
            for way in range(8)
            for metres in range(1, self.view.rules.blasts.scatter.highest + 1)
        )
        cloud = wash(zone, "text", 20, "░") if weapon.smokes else wash(zone, "bad", 25, "*")
        return wash(bounces, "accent", 8, "◦") | cloud, self.cursor_mark()

    def panel(self, width: int) -> list[Row]:
        view, who = self.view, self.who
        weapon, left = view.kit[who].weapons[self.kind], view.arms[who].loads[self.kind].rounds
        away = whole_metres(distance(self.here, self.cursor))
        rows = [layout.heading(Span(f"{weapon.name} ×{left}", "bold", "mode"), width, row(Span(away, "dim")))]
        rows += self._mark_rows(width)
        if refusal := check.refusal(view, who, Prime(self.cursor) if self.cooking else self.order):
            return rows + layout.prose(f"{sentence(refusal)}.", width, "bad")
        chance = blasts.lob_chance(view, who, self.order)
        if self.cooking:
            lands = row(Span(odds_of(view.rules, chance), "accent bold"), " to land on the spot")
            return [*rows, *self._cooking_rows(width), lands, *self._caught_rows(width)]
        rows += [
            *self._out_of_reach(width),
            *self._drawn_rows(width),
            row(Span(odds_of(view.rules, chance), "accent bold"), " to land on the spot"),
            *layout.listed(terms.chance_items(chance), width, "dim"),
            *self.push_rows(self.push),
        ]
        at_once = blasts.goes_off_at_once(view, who, weapon, self.cursor)
        timing = "It goes off as it lands." if at_once else "It goes off in a second, so there is time to run."
        if blasts.is_cooked(view, who) and not at_once:
            timing = f"Too far from its mark. {timing}"
        if weapon.smokes and at_once:
            return rows + self._cut_rows(width) + self._smoke_rows(width)
        rows += layout.prose(timing, width)
        if not (at_once or check.refusal(view, who, Prime(self.cursor))):
            rows.append(keys.button("aim", "cook it for this mark"))
        if weapon.smokes:
            return rows + self._smoke_rows(width)
        return rows + self._caught_rows(width)

    def _mark_rows(self, width: int) -> list[Row]:
        """Who is under the cursor, or was when last seen."""
        view = self.view
        if (other := entity_at(view, self.cursor)) is not None:
            name = row(Span(known_as(view, other), f"{side_tone(view, other, self.screen.stage.home)} bold"))
        elif marked := [other for other, contact in view.contacts.items() if contact.at == self.cursor]:
            name = row(Span(known_as(view, marked[0]), "bold"), ", out of sight")
        else:
            return []
        return [layout.clip(row("At ", *name), width)]

    def _drawn_rows(self, width: int) -> list[Row]:
        """The aimed shots that the throw sets off."""
        known, who = recalled(self.view)[0], self.who
        if not (drawn := held_aims.drawn_by(known, who, self.order)):
            return []
        banner = layout.fit(f"! Draws the shot of {listed(known, tuple(drawn))}", width)
        odds = f"  {percent(either(drawn.values()))} hurt, {percent(held_aims.throw_goes(known, who))} thrown"
        duck = keys.button("stance", "stay up, and do not duck" if self.ducks else "duck first, to show less")
        words = "Ducks, throws, up if safe" if self.order == self._offered else "It gets down first"
        first = [row(Span(f"  {words}", "dim"))] * self.ducks
        return [[Span(banner, "ground bold on foe")], row(Span(odds, "foe bold")), *first] + [duck] * bool(self._ducked)

    def _caught_rows(self, width: int) -> list[Row]:
        weapon = self.view.kit[self.who].weapons[self.kind]
        plain, direct = (blasts.grenade_blow(self.view.rules, weapon, direct=near) for near in (False, True))
        return [] if weapon.smokes else caught_rows(self, plain, weapon.radius, width, direct)

    def _cooking_rows(self, width: int) -> list[Row]:
        spoilers = "A pin or a wound" if suppression.wound_spoils(self.view, self.who) else "A pin"
        risk = Risks(self.exposure).at()
        return [
            row(Span(layout.fit(f"{keys.shown('aim')} Cook it for this mark", width), "ground bold on accent", "aim")),
            *layout.prose("That ends this turn. Thrown in the next, it goes off as it lands.", width),
            *layout.prose(f"Enemies can see the mark. {spoilers} spoils it.", width, "dim"),
            row(risk_figure(risk)._replace(tone="bad bold"), " to be hurt meanwhile"),
        ]

    def _out_of_reach(self, width: int) -> list[Row]:
        """Why it has opened on empty ground, though enemies are known."""
        enemies = known_enemies(self.view)
        if self.order != self._makeshift or not enemies:
            return []
        nearest = min(enemies, key=lambda enemy: distance(self.here, enemies[enemy]))
        why = check.refusal(self.view, self.who, Lob(self.kind, enemies[nearest]))
        return layout.prose(f"Cannot reach {known_as(self.view, nearest)}: {why}.", width, "accent") if why else []

    def _smoke_rows(self, width: int) -> list[Row]:
        view, who = self.view, self.who
        rows = layout.prose(f"It lasts this second and {view.rules.blasts.smoke_seconds} more.", width)
        if not check.ends_turn(view, who, self.order):
            spares = view.stance[who].spent + METRE <= movement.walk_limit(view, who)
            rest = "and leaves the action" if spares else "too much to act as well"
            rows += layout.prose(f"Costs 1 m of Move, {rest}.", width, "good" if spares else "accent")
        return rows

    def _cut_rows(self, width: int) -> list[Row]:
        """The chances allow for a shot that stops the throw. A friend's line is listed only if it may be cut."""
        view, who, found, rows = self.view, self.who, self.known_tells(), list[Row]()
        own = ((tell, who) for tell in against(found, who) if tell.act in answers.SHOTS)
        goes = held_aims.throw_goes(recalled(view)[0], who)
        for tell, victim in (*own, *smoke.friends_in_line(view, who, found)):
            chance = goes * answers.smoke_cuts(view, who, self.order, tell.who, victim)
            line = named(view, tell) if victim == who else f"the line to {known_as(view, victim)}"
            if chance or victim == who:
                rows += layout.prose(f"{percent(chance)} to cut {line}", width, "good" if chance else "bad")
        return rows
