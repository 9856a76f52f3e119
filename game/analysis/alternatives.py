"""The best of each kind of thing that a fighter could do this turn, with what it may gain and what it risks."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from game.analysis import answers, attacks, bounds, flanking, held_aims, hush, onward, smoke, throws
from game.analysis.default_action import Choices
from game.analysis.harm_tables import usual_orders
from game.analysis.journey import Journey
from game.analysis.remembered import recalled
from game.analysis.risks import Risk, Risks
from game.analysis.supposing import supposing
from game.analysis.tells import Tell, against
from game.analysis.threat import Exposure, known_enemies, shot_hurts
from game.analysis.ways import Ways, worth_facing
from game.model import orders as o
from game.model.base import replace
from game.model.chance import Chance
from game.model.components import Place
from game.model.geometry import Cell, distance, neighbours
from game.rules import check
from game.rules.core import fallen, rolls
from game.rules.gunfire import shooting, suppression, watching
from game.rules.space import movement, paths, sight
from game.rules.space.cover import cover_from, shelters
from game.rules.space.lines import line_of_fire
from game.rules.vehicles.riding import is_in_flames

Kind = Literal[
    "stay down", "duck", "smoke", "leave", "rise", "spoil", "fire", "aim", "hold aim", "pin", "spray", "flank", "post",
    "grenade", "aid", "reach", "cover", "watch", "look up", "shift", "job", "screen",
]  # fmt: skip

MOST_OFFERED = 5
MOST_ANSWERED = 2
MOST_PLACES = 2
"""How many of the likeliest places for a kind of move are worked out in full."""
FAIR_CHANCE = 0.2
"""A pin, a throw or a fright that is less likely than this is not worth a line."""
CLEARLY = 0.15
"""How much better than firing now, or safer than staying, another course must be to be a different choice."""
HOPELESS = 0.9
"""The risk at which a move or a watch is not worth a line."""
EXPOSED = 0.5
"""The risk at which smoke is worth a line, though nothing is set up against the fighter."""


class Alternative(NamedTuple):
    kind: Kind
    risk: Risk
    """The chance of a wound before the next turn or the move's end, if all who still could attack did so."""
    chance: float = 0.0
    """The chance that it does what it is for."""
    others: Sequence[int] = ()
    """Those to whom it is done. For smoke, the friends whom it blinds, after the one whom a screen is for.

    For a way out, those who could still hurt.
    """
    at: Cell | None = None
    """Where the move ends, or the spray is aimed."""
    walks: bool = False
    """Whether the move leaves the action."""
    seconds: int = 1
    attack: attacks.AttackOption | None = None
    throw: o.Lob | None = None
    tell: Tell | None = None
    """What it answers, or what its target has set up against the side."""
    breaks: bool = False
    """Whether `chance` is that of breaking an enemy, and not only of a panic."""
    flaw: Literal["no safer", "still in it"] | None = None
    """What is wrong with a way out, if anything is."""
    ducks: bool = False
    """Whether the fighter gets down before it throws."""


def _smoking(found: smoke.Smoke) -> Alternative:
    return Alternative("smoke", found.risk, found.chance, found.blinded, throw=found.order, ducks=found.ducks)


def _repays(gain: float, risk: Risk) -> bool:
    """Whether a move to attack is worth a line."""
    return gain >= max(FAIR_CHANCE, risk.hurt / 2)


class Alternatives:
    def __init__(
        self, choices: Choices, exposure: Exposure, found: Sequence[Tell], steadfast: Collection[str] = ()
    ) -> None:
        """The `steadfast` sides never break."""
        self.risks = Risks(exposure)
        self.choices, self.exposure, self.view, self.who = choices, exposure, exposure.view, exposure.who
        self._tells, self._steadfast, self._here = found, steadfast, self.view.at(self.who)
        self.threats = [tell for tell in against(found, self.who) if tell.victims[self.who].hurt >= answers.NEGLIGIBLE]
        self.weighs_risk = not (self.view.mount(self.who) or self.who in self.view.hull or hush.is_hushed(self.view))
        """Whether the fighter is on foot in an open fight. If not, there are only its shot and its answers."""

    @cached_property
    def offered(self) -> list[Alternative]:
        """The answers to a threat first. The order is otherwise always the same, and says nothing of their worth."""
        answered = [self._duck(), self._smoke_answer(), self._leave(), self._spoil()] if self.threats else []
        found = [*filter(None, answered)]
        spoiler = next((each.attack for each in found if each.attack), None)
        if (fire := self._fire()) and not (spoiler and fire.attack and spoiler.order == fire.attack.order):
            found.append(fire)
        if not self.weighs_risk:
            return [*found, aim] if not self.choices.enemies and (aim := self._hold_aim()) else found
        taken = {each.kind for each in found}
        kept = [*filter(None, [None if taken & {"duck", "stay down"} else self._get_down(), self._job()])]
        for find, clashes in (
            (self._look_up, ()),
            (self._aim, ()),
            (self._aid, ()),
            (self._screen, ("smoke",)),
            (self._flank, ()),
            (self._shift, ("leave", "rise")),
            (self._pin, ("spoil",)),
            (self._grenade, ("smoke", "screen")),
            (self._cover, ("stay down", "duck", "leave", "rise")),
            (self._watch, ()),
            (self._smoke, ("smoke", "screen", "grenade")),
        ):
            if len(found) + len(kept) < MOST_OFFERED and taken.isdisjoint(clashes) and (one := find()):
                found.append(one)
                taken.add(one.kind)
        return (found + kept)[:MOST_OFFERED]

    def first(self, *kinds: Kind) -> Alternative | None:
        return next((each for each in self.offered if each.kind in kinds), None)

    def _attack(self, kind: Kind, option: attacks.AttackOption, chance: float, tell: Tell | None = None) -> Alternative:
        stopped = {option.target: min(1.0, option.forecast.out + option.forecast.pinned)}
        if option.path:
            risk = self.risks.of_move(Journey(self.view, self.who, option.path[-1], option.path), stopped)
        else:
            risk = self.risks.at(None, stopped)
        return Alternative(kind, risk, chance, [option.target], attack=option, tell=tell)

    def instead(self, one: Alternative, option: attacks.AttackOption) -> Alternative:
        """A shot or a spoiler, made in another way."""
        spoils = one.tell if one.kind == "spoil" else None
        chance = answers.spoil_chance(self.view, spoils, option) if spoils else option.forecast.wound
        return self._attack(one.kind, option, chance, one.tell)

    # Answers

    def _duck(self) -> Alternative | None:
        worst, risk = self.threats[0], self.risks.at(self.exposure.staying._replace(down=True))
        if worst.act == "held aim":
            return Alternative("stay down", risk, tell=worst)
        return Alternative("duck", risk, tell=worst) if answers.hides_by_dropping(self.exposure, worst) else None

    def _smoke_answer(self) -> Alternative | None:
        found = smoke.answer(self.risks, self.threats[:MOST_ANSWERED])
        return _smoking(found) if found else None

    def _screen(self) -> Alternative | None:
        """Smoke across the line of a shot that is set up against a friend."""
        for tell, friend in islice(smoke.friends_in_line(self.view, self.who, self._tells), MOST_ANSWERED):
            screen = answers.screen_for(self.view, self.who, tell, friend)
            if screen and (found := smoke.weighed(self.risks, screen)).chance >= FAIR_CHANCE:
                blinded = (one for one in found.blinded if one != friend)
                return _smoking(found)._replace(kind="screen", others=[friend, *blinded], tell=tell)
        return None

    def _leave(self) -> Alternative | None:
        """A move away from all the threats, or else from the worst. One who is down may have to get up first."""
        view, who, threats, risks = self.view, self.who, self.threats, self.risks
        kind: Kind = "leave"
        way = answers.way_out(self.exposure, threats)
        way = way or (answers.way_out(self.exposure, threats[:1]) if threats[1:] else None)
        if not way and (risen := risks.once_up()):
            kind, risks = "rise", risen
            way = answers.way_out(risks.exposure, [tell for tell in threats if tell.who not in risks.drawn])
        at = way.at if way else answers.edge_away(self.exposure) if view.nerves[who].pinned else None
        if at is None:
            return None
        journey = Journey(risks.view, who, at, rises=kind == "rise")
        dangers = [*dict.fromkeys([*journey.watchers, *(threat.who for threat in risks.exposure.at(journey.pose))])]
        one = Alternative(kind, risks.of_move(journey), others=dangers, at=at, walks=journey.walks)
        if way is None:
            return one._replace(flaw="still in it", chance=1 - answers.put_out_at(self.exposure, at))
        return one._replace(flaw="no safer") if one.risk.hurt > self.risks.at().hurt - answers.NEGLIGIBLE else one

    def _spoiler(self, tell: Tell) -> Alternative | None:
        option = answers.best_spoiler(self.view, self.who, tell) if tell.who in self.choices.targets else None
        return self._attack("spoil", option, answers.spoil_chance(self.view, tell, option), tell) if option else None

    def _spoil(self) -> Alternative | None:
        return next(filter(None, (self._spoiler(tell) for tell in self.threats[:MOST_ANSWERED])), None)

    # Shooting

    @cached_property
    def _menaces(self) -> dict[int, Tell]:
        """What those who can be attacked have set up against any of the side."""
        ours, enemies = self.view.squads[self.view.side], self.choices.enemies
        return {tell.who: tell for tell in self._tells if tell.who in enemies and tell.victims.keys() & ours}

    def _fire(self) -> Alternative | None:
        best = None if self.choices.cannot_fire else self.choices.best or self.choices.barred
        return self._attack("fire", best, best.forecast.wound, self._menaces.get(best.target)) if best else None

    def _look_up(self) -> Alternative | None:
        """Getting up from behind cover, with those whom the fighter would then have in its line."""
        view, enemies = self.view, known_enemies(self.view)
        if not (self.choices.must_rise and enemies) or self.choices.cannot_fire:
            return None
        lined = [enemy for enemy, at in enemies.items() if sight.clear(view, self._here, at)]
        return Alternative("look up", self.risks.at(self.exposure.staying._replace(down=False)), others=lined)

    def _aim(self) -> Alternative | None:
        view, best = self.view, self.choices.best
        target = best.target if best else next(iter(self.choices.enemies), None)
        aimed = None if target is None else attacks.after_aiming(view, self.who, target)
        if aimed and attacks.worth(view, aimed[1]) >= (attacks.worth(view, best) if best else 0) + CLEARLY:
            option, tell = aimed[1], self._menaces.get(aimed[1].target)
            return Alternative("aim", self.risks.at(), option.forecast.wound, [option.target], attack=option, tell=tell)
        return self._hold_aim()

    def _hold_aim(self) -> Alternative | None:
        for target in self.choices.lurker:
            _, option = attacks.on_rising(self.view, self.who, target)
            if option.forecast.wound >= FAIR_CHANCE or not self.choices.enemies:
                return Alternative("hold aim", self.risks.at(), option.forecast.wound, [target], attack=option)
        return None

    def _pin(self) -> Alternative | None:
        """A burst to pin one who has set something up against the side, or else the likeliest to hurt the fighter."""
        view, who, enemies, best = self.view, self.who, self.choices.enemies, self.choices.best
        if tell := next(iter(self._menaces.values()), None):
            found = self._spoiler(tell)
        else:
            feared = (*(threat.who for threat in self.exposure.at(self.exposure.staying)), *enemies)
            target = next((one for one in feared if one in enemies and self._can_pin(one)), None)
            options = [] if target is None else attacks.options(view, who, target)
            bursts = (each for each in options if each.rounds > 2 and isinstance(each.order, o.Fire))
            longest = max((each for each in bursts if not each.friends), key=lambda each: each.rounds, default=None)
            found = self._attack("pin", longest, longest.forecast.pinned) if longest else None
        repeats = found and found.attack and best and found.attack.order == best.order
        return found if found and found.chance >= FAIR_CHANCE and not repeats else self._spray()

    def _can_pin(self, enemy: int) -> bool:
        view = self.view
        return enemy in view.body and suppression.can_be_pinned(view, enemy) and not view.nerves[enemy].pinned

    def _spray(self) -> Alternative | None:
        """A spray at the cover behind which an enemy is keeping its head down."""
        view, who = self.view, self.who
        for enemy in filter(self._can_pin, self.choices.lurker):
            at = shooting.hiding_place(view, who, enemy)
            if at is None or shooting.check_gun(view, who, burst=True):
                continue
            rounds = min(view.rules.suppression.rounds_for_luck, shooting.longest_burst(view, who))
            if check.refusal(view, who, o.Spray(at, rounds)):
                continue
            nerve = suppression.nerve_chance(view, enemy, rounds, suppression.wildness(view, who), who)
            pins = 1 - self._passes(nerve)
            under = suppression.under_fire_of(view, who, at, rounds)
            if pins >= FAIR_CHANCE and not any(view.spares(view.side, other) for other in under):
                return Alternative("spray", self.risks.at(None, {enemy: pins}), pins, [enemy], at)
        return None

    def _passes(self, test: Chance) -> float:
        return rolls.likelihood(self.view.rules, test) / 10_000

    def _watch(self) -> Alternative | None:
        """A watch, for a fighter who is up, has no shot and knows of an enemy."""
        view, who, enemies = self.view, self.who, known_enemies(self.view)
        if self.choices.enemies or not enemies or view.stance[who].down or check.refusal(view, who, o.Watch()):
            return None
        if self.threats and self.risks.at().hurt >= HOPELESS:
            return None
        toward = attacks.best_watch(view, who).toward
        faced = [enemy for enemy, at in enemies.items() if watching.in_arc(view.rules, self._here, toward, at)]
        return Alternative("watch", self.risks.at(), others=faced)

    # Throwing

    def _grenade(self) -> Alternative | None:
        found = throws.best_throw(self.view, self.who, FAIR_CHANCE)
        if found is None:
            return None
        lands = found.lands * held_aims.throw_goes(recalled(self.view)[0], self.who)
        return Alternative("grenade", self.risks.of_throw(found.order), lands, found.caught, throw=found.order)

    def _smoke(self) -> Alternative | None:
        view, staying = self.view, self.risks.at().hurt
        shots = (threat.who for threat in self.exposure.at(self.exposure.staying) if threat.kind == "shot")
        enemy = next((one for one in shots if one in view.sighted), None)
        if enemy is None or staying < EXPOSED:
            return None
        marks = line_of_fire(view.ground, self._here, view.at(view.vantage(enemy)))[2:3]
        screen = answers.best_smoke(view, self.who, enemy, marks)
        found = smoke.weighed(self.risks, screen) if screen else None
        return _smoking(found) if found and found.risk.hurt <= staying - CLEARLY else None

    # Moving

    @cached_property
    def _obvious(self) -> Cell | None:
        """Where Enter would go, which needs no second line."""
        return default.path[-1] if (default := self.choices.default) and default.path else None

    @cached_property
    def _reach(self) -> paths.Reach:
        stuck = check.hindrance(self.view, self.who, o.Go)
        return paths.Reach(self.view, self.who, 0 if stuck else movement.run_left(self.view, self.who))

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.view, self.who)

    def _likeliest(self, cells: Collection[Cell]) -> list[Journey]:
        """The moves to a few of these cells: those that the fewest guns bear on, and of them the nearest."""
        costs, danger = self._reach.costs, self._ways.danger
        best = sorted(cells, key=lambda cell: (danger(cell), answers.is_perch(self.view, cell), costs[cell], cell))
        return [Journey(self.view, self.who, cell, self._reach.path_to(cell)) for cell in best[:MOST_PLACES]]

    def _move(self, kind: Kind, journey: Journey, stopped: Mapping[int, float] | None = None) -> Alternative:
        risk = self.risks.of_move(journey, stopped)
        return Alternative(kind, risk, at=journey.goal, walks=journey.walks, seconds=journey.seconds)

    def _flank(self) -> Alternative | None:
        view, found = self.view, []
        for journey in self._likeliest(flanking.outflanking(view, self.who, self._reach.costs)):
            for enemy, test in flanking.startled(view, self.who, journey.goal, journey.watchers).items():
                breaks, panics = flanking.frights(view, enemy, test, self._steadfast)
                move = self._move("flank", journey, {enemy: breaks + panics})
                if _repays(breaks + panics, move.risk):
                    found.append(move._replace(chance=breaks or panics, others=[enemy], breaks=bool(breaks)))
        return max(found, key=lambda each: each.chance - each.risk.hurt, default=None) or self._post()

    def _post(self) -> Alternative | None:
        """A walk to a clearly better shot, to be fired in this same turn."""
        view, who, best = self.view, self.who, self.choices.best
        if view.stance[who].down or check.hindrance(view, who, o.Fire) or shooting.check_gun(view, who):
            return None
        walk, seen = movement.walk_left(view, who), view.enemies(view.side)
        near = sorted(seen, key=lambda enemy: distance(self._here, view.at(enemy)))[: 2 * MOST_PLACES]
        cells = [cell for cell, cost in self._reach.costs.items() if 0 < cost <= walk]
        opened = {cell: enemy for enemy in reversed(near) for cell in self._opening(enemy, cells)}
        found = [
            self._move("post", journey)._replace(chance=hurt, others=[opened[journey.goal]])
            for journey in self._likeliest(opened)
            if (hurt := self._shot_from(journey, opened[journey.goal]))
            >= (best.forecast.wound if best else 0) + CLEARLY
        ]
        worth = (each for each in found if _repays(each.chance, each.risk))
        return max(worth, key=lambda each: each.chance - each.risk.hurt, default=None)

    def _shift(self) -> Alternative | None:
        """A move for one with no shot in range: to a post in range, a post with a line, or else nearer cover."""
        view, who, enemies = self.view, self.who, worth_facing(self.view, self.who)
        if not enemies or view.stance[who].down or check.hindrance(view, who, o.Go):
            return None
        best, idle = self.choices.best, self.choices.lacks_only_a_target
        far = not any(bounds.in_range(view, who, self._here, at) for at in enemies.values())
        if not (idle or (far and self.choices.enemies and not (best and best.forecast.wound >= FAIR_CHANCE))):
            return None
        found = self._posts(near=True)
        found += self._posts(near=False) if idle and all(each.risk.hurt >= EXPOSED for each in found) else []
        found = found or self._bounds(next(iter(enemies.values())))
        return min(found, key=lambda each: (each.risk.hurt // CLEARLY, each.seconds), default=None)

    def _posts(self, *, near: bool) -> list[Alternative]:
        view, who, besides = self.view, self.who, [self._obvious] if self._obvious else []
        posts = dict(islice(bounds.covered_posts(view, who, besides, near=near), 2 * MOST_PLACES))
        safest = sorted(posts, key=self._ways.danger)[:MOST_PLACES]
        ways = (way for cell in safest if (way := Journey(view, who, cell)).path[-1:] == (cell,))
        found = (self._move("shift", way)._replace(others=[posts[way.goal]]) for way in ways)
        return [each for each in found if each.risk.hurt < HOPELESS and each.seconds <= bounds.SECONDS_AWAY + 1]

    def _bounds(self, at: Cell) -> list[Alternative]:
        view = self.view
        most = distance(self._here, at) - movement.walk_limit(view, self.who)
        nearer = (cell for cell in self._reach.costs if cell != self._obvious and distance(cell, at) <= most)
        moves = (self._move("shift", way) for way in self._likeliest([c for c in nearer if cover_from(view, c, at)]))
        return [each for each in moves if each.risk.hurt < HOPELESS]

    def _job(self) -> Alternative | None:
        """The way to where the side has to go next. The way out is listed whatever it risks."""
        step = onward.next_step(self.view, self.who)
        if step is None or not step.path or step.path[-1] == self._obvious:
            return None
        move = self._move("job", Journey(self.view, self.who, step.path[-1], step.path))
        return move if move.risk.hurt < HOPELESS or onward.exit_of(self.view) else None

    def _opening(self, enemy: int, cells: Sequence[Cell]) -> list[Cell]:
        """Those of the cells that would open a line to an enemy, or get past its cover if there is a line already."""
        view, at, down = self.view, self.view.at(enemy), sight.is_down(self.view, enemy)
        if enemy not in self.choices.enemies:
            return [cell for cell in cells if sight.exposed(view, cell, at, b_down=down)]
        return [] if flanking.bare(view, at, self._here) else [cell for cell in cells if flanking.bare(view, at, cell)]

    def _shot_from(self, journey: Journey, enemy: int) -> float:
        view, who, weapon = self.view, self.who, self.view.weapon(self.who)
        assert weapon is not None
        walked = replace(view.stance[who], spent=view.stance[who].spent + journey.cost)
        there = supposing(view, who, Place(journey.goal), walked, replace(view.trigger[who], aim=0, aim_at=None))
        orders = (replace(order, target=enemy) for order in usual_orders(view.rules, weapon))
        able = (order for order in orders if shooting.check_fire(there, who, order) is None)
        return max((shot_hurts(there, who, order) for order in able), default=0.0)

    def _cover(self) -> Alternative | None:
        """A walk to a clearly safer place, which leaves the action; or else a run, unless getting down will do.

        For one who is down, it is staying there, if that is clearly safer than getting up.
        """
        view, who, enough = self.view, self.who, self.risks.at().hurt - CLEARLY
        if (up := self._look_up()) and self.risks.at().hurt <= up.risk.hurt - CLEARLY:
            return Alternative("stay down", self.risks.at())
        if enough <= 0:
            return None
        walk = movement.walk_left(view, who)
        costs = {cell: cost for cell, cost in self._reach.costs.items() if cost and shelters(view, cell)}

        def safest(cells: list[Cell]) -> Alternative | None:
            moves = (self._move("cover", journey) for journey in self._likeliest(cells))
            return min((move for move in moves if move.risk.hurt <= enough), key=lambda m: m.risk.hurt, default=None)

        if found := safest([cell for cell, cost in costs.items() if cost <= walk]):
            return found
        return None if self._get_down() else safest([cell for cell, cost in costs.items() if cost > walk])

    def _get_down(self) -> Alternative | None:
        if check.refusal(self.view, self.who, o.Drop()):
            return None
        risk = self.risks.at(self.exposure.staying._replace(down=True))
        return Alternative("duck", risk) if risk.hurt <= self.risks.at().hurt - CLEARLY else None

    def _aid(self) -> Alternative | None:
        """Stopping the bleeding of the friend who has least time left, of those within this second's reach."""
        view, who = self.view, self.who
        ours = (one for one in view.bleeding if view.side_of(one) == view.side and one in view.place)
        dying = (one for one in ours if not is_in_flames(view, one))
        for one in sorted(dying, key=lambda one: (fallen.seconds_left(view, one), one)):
            saves = self._passes(fallen.staunch_chance(view, who))
            if check.refusal(view, who, o.Staunch(one)) is None:
                return Alternative("aid", self.risks.at(), saves, [one])
            beside = [cell for cell in neighbours(view.at(one)) if self._reach.costs.get(cell)]
            for journey in self._likeliest([cell for cell in beside if sight.clear(view, cell, view.at(one))]):
                if journey.walks or fallen.seconds_left(view, one) > 1:
                    return self._move("reach", journey)._replace(chance=saves, others=[one])
        return None
