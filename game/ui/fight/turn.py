"""The rows of the panel that say what the fighter whose turn it is can do about the enemy."""

from collections.abc import Collection, Sequence
from functools import cached_property

from game.analysis import attacks, held_aims, hush
from game.analysis.alternatives import Alternative, Alternatives
from game.analysis.default_action import Choices
from game.analysis.journey import Journey
from game.analysis.risks import Risk, Risks
from game.analysis.suggestion import Suggestion, holds_ground, out_of_the_blast, watches_blind
from game.analysis.tells import Tell
from game.analysis.threat import Exposure, known_enemies
from game.analysis.ways import is_fleeing
from game.explain.describe import known_as
from game.explain.jobs.wording import job
from game.explain.names import bare
from game.explain.text import Row, Span, metres, percent, plain, row, sentence
from game.model import orders as o
from game.model.geometry import METRE, bearing
from game.rules import check
from game.rules.gunfire import shooting
from game.rules.melee import striking
from game.rules.space import movement
from game.rules.vehicles.riding import is_in_flames
from game.ui.fight.alternative_rows import alternative_rows, doubt_rows, risk_column, stopped_rows, watch_price
from game.ui.fight.exposure import perch_rows
from game.ui.fight.guard_rows import door_rows, shown_stirs, stir_rows
from game.ui.fight.gunfire.aim import kept_attack, opening_attack
from game.ui.fight.modes.base import AimHabit
from game.ui.fight.preview import SERIOUS, Preview
from game.ui.map.marks import FACINGS
from game.ui.toolkit import keys, layout


def _enter_lines(named: Row, figures: Row, width: int) -> list[Row]:
    """Words that do not fit beside the figures go on to a second line, so that the figures never stand alone."""
    room = width - layout.width_of(figures) - bool(figures)
    *first, last = [named] if layout.width_of(named) <= room else layout.wrap(named, room, 2)
    return [layout.clickable(line, "confirm") for line in (*first, layout.spread(last, figures, width))]


class TurnPanel(Choices):
    def __init__(
        self,
        exposure: Exposure,
        found: Sequence[Tell],
        steadfast: Collection[str],
        weighed: Alternatives | None = None,
        habit: AimHabit | None = None,
        last_target: int | None = None,
    ) -> None:
        """`weighed` are this turn's alternatives, if the planner has begun to work them out."""
        super().__init__(exposure.view, exposure.who, weighed.choices if weighed else None)
        self.alternatives = weighed or Alternatives(self, exposure, found, steadfast)
        self.alternatives.choices = self
        self._tells, self._habit, self._last_target = found, habit, last_target

    @property
    def suggestion(self) -> Suggestion | None:
        """What Enter does, unless that is to attack."""
        return None if self.default is None or self.default.attack else self.default

    @property
    def foremost(self) -> list[int | None]:
        """Those who threaten the fighter, its threatened friends, and those whom Enter and the panel's lines name."""
        threats, best = [tell.who for tell in self.alternatives.threats], None if self.cannot_fire else self.best
        first = [*threats[:1], self.default.enemy if self.default else None, *threats[1:]]
        crew = self.view.squads[self.view.side]
        first += (friend for tell in self._tells for friend in tell.victims if friend in crew and friend != self.who)
        return [*first, best.target if best else None, *(one.others[0] for one in self.offered if one.others)]

    def gives_pause(self, option: attacks.AttackOption) -> bool:
        """Whether Enter opens the aim panel, and does not attack at once. One stray key must not end a quiet job."""
        return attacks.needs_thought(self.view, option) or hush.is_hushed(self.view)

    def _words(self, suggestion: Suggestion) -> str:
        if isinstance(suggestion.order, o.Ready):
            return f"{suggestion.verb} the {bare(self.view.kit[self.who].weapons[suggestion.order.weapon].name)}"
        if (
            isinstance(order := suggestion.order, o.Man)
            and order.gun is not None
            and (mount := self.view.mount(self.who))
        ):
            return f"{suggestion.verb} the {bare(self.view.kit[mount.vehicle].weapons[order.gun].name)}"
        if suggestion.enemy is None:
            return suggestion.verb
        fleeing = "fleeing " * is_fleeing(self.view, suggestion.enemy)
        return f"{suggestion.verb} {fleeing}{known_as(self.view, suggestion.enemy)}"

    @cached_property
    def suggested_move(self) -> Preview | None:
        path = self.suggestion.path if self.suggestion else ()
        return Preview(self.view, self.who, path[-1], path) if path else None

    def rows(self, width: int, room: int) -> list[Row]:
        """The alternatives have as many of their notes as `room` allows. A doubt is given only once."""
        offered, risks = self.offered, self.alternatives.weighs_risk
        heading = layout.heading("This turn", width, row(Span("gain│risk", "dim")) if offered and risks else None)
        under = [*self._state_rows(width), *self.enter_rows(width), *self._work_rows(width), *self._other_ways()]
        under = self._cornered_rows(width) + under + self._gait_rows()
        notes = room - 1 - len(offered) - len(under)
        listed = alternative_rows(self.view, self.who, offered, width, notes, risks=risks)
        said = set(map(plain, listed))
        return [heading, *listed, *(line for line in under if plain(line) not in said)]

    @cached_property
    def offered(self) -> list[Alternative]:
        """The alternatives to list. A plain blow is left out when the rows for walking into an enemy show it."""
        found = map(self._as_its_key_opens, self.alternatives.offered)
        return [
            one for one in found if not (self._adjacent and one.attack and one.kind == "fire" and not one.attack.rounds)
        ]

    @cached_property
    def _kept(self) -> attacks.AttackOption | None:
        return kept_attack(self, self._tells, self._last_target)

    def _as_its_key_opens(self, one: Alternative) -> Alternative:
        if one.kind != "fire" or one.attack is None:
            return one
        option = opening_attack(self.view, self.who, self._kept or one.attack, self._habit)
        return one if option.order == one.attack.order else self.alternatives.instead(one, option)

    @cached_property
    def _adjacent(self) -> list[int]:
        view, who = self.view, self.who
        near = [] if view.mount(who) or who in view.hull else striking.neighbours_of(view, who)
        return [enemy for enemy in near if not check.refusal(view, who, o.Strike(enemy))]

    def _cornered_rows(self, width: int) -> list[Row]:
        threats, first = self.alternatives.threats, self.alternatives.first
        if threats and threats[0].act == "held aim" and not first("spoil"):
            alone = len(self.view.squads[self.view.side]) == 1
            return [] if alone else layout.prose("A friend can smoke or pin it.", width, "dim")
        answered = first("duck", "smoke", "leave", "rise", "spoil") or is_in_flames(self.view, self.who)
        return layout.prose("No way to dodge or spoil it.", width, "dim") if threats and not answered else []

    def _work_rows(self, width: int) -> list[Row]:
        """Work that is within reach, but takes whole turns and so has to wait for the next."""
        view, who = self.view, self.who
        work = (chore for chore in job(view, who) if isinstance(chore.order, o.Handle))
        if not view.stance[who].spent or (chore := next(work, None)) is None:
            return []
        return layout.prose(
            f"Next turn, {keys.shown('use')} can {chore.label[0].lower()}{chore.label[1:]}", width, "good"
        )

    def _state_rows(self, width: int) -> list[Row]:
        view, who = self.view, self.who
        if view.nerves[who].pinned:
            return layout.prose("Pinned: it may crawl, reload or give first aid.", width, "accent")
        if self._adjacent:
            return [
                layout.spread(row(Span("Walk into one", "dim")), row(Span("hurt  out", "dim")), width),
                *(self._bump_row(enemy, width) for enemy in self._adjacent[:4]),
            ]
        if movement.walk_left(view, who) < 0 and not (view.mount(who) or who in view.hull):
            run = movement.run_left(view, who) // 10 * 10
            left = f": {metres(run)} left" * (run >= METRE)
            return layout.prose(f"{'Crawled' if view.stance[who].down else 'Ran'}, so no action{left}", width, "accent")
        return self._no_shot_rows(width)

    def _gait_rows(self) -> list[Row]:
        view, who = self.view, self.who
        walk, run = movement.walk_left(view, who), max(0, movement.run_left(view, who)) // 10 * 10
        held = view.nerves[who].pinned or view.mount(who) or who in view.hull
        if held or walk < 0 or self._adjacent or self.alternatives.threats:
            return []
        down = view.stance[who].down
        return [
            row(
                Span(f"Crawl {metres(run)}" if down else f"Walk {metres(walk // 10 * 10)}, or run {metres(run)}", "dim")
            )
        ]

    def _bump_row(self, enemy: int, width: int) -> Row:
        view = self.view
        arrow = Span(f"{FACINGS[bearing(view.at(self.who), view.at(enemy))]} ", "accent bold")
        if isinstance(order := self.bump(enemy), o.Takedown):
            odds = row(Span("sure takedown", "good"))
        else:
            result = striking.forecast(view, self.who, order)
            odds = row(f"{percent(result.wound)} {percent(result.out):>4}")
        return layout.spread(row(arrow, Span(view.identity[enemy].name, "foe")), odds, width)

    def shot_row(self, width: int) -> list[Row]:
        """The fighter's shot alone, or why it has none."""
        shot = [one for one in self.offered[:1] if one.attack]
        return (alternative_rows(self.view, self.who, shot, width, 0, risks=False) or self._no_shot_rows(width))[:1]

    def _no_shot_rows(self, width: int) -> list[Row]:
        if (self.cannot_fire and self.hidden) or (self.lacks_only_a_target and len(self.offered) > 1):
            return []
        if refusal := self.cannot_fire:
            return layout.prose("No shot from here" if self.lacks_only_a_target else sentence(refusal), width, "dim")
        if self.must_rise:
            listed = self.alternatives.first("look up")
            return [] if listed else layout.wrap(keys.button("fire", "gets up to look for a shot"), width)
        if self.best or self.barred:
            return []
        if len(self.enemies) > 1 and not shooting.check_gun(self.view, self.who, burst=True):
            return layout.prose(f"No clear shot. Try a spray: {keys.shown('spray')}", width, "dim")
        return layout.prose("No target worth a shot", width, "dim")

    def _warned(self, named: Row, width: int) -> list[Row]:
        """Enter's line for an order that is not a move, with its risk."""
        risks, default = self.alternatives.risks, self.default
        if default is None or not self._shows_risk:
            return _enter_lines(named, [], width)
        weighed = self.alternatives.offered
        shots = (one for one in weighed if default.attack and one.attack and one.attack.order == default.order)
        pose = risks.exposure.staying._replace(down=False) if isinstance(default.order, o.Rise) else None
        risk = next((one.risk for one in shots), None) or (pose and self._rising_to_run()) or risks.at(pose)
        explained = any(one.risk.sign == risk.sign for one in self.offered)
        return _enter_lines(named, risk_column(risk), width) + doubt_rows(self.view, risk.doubt, width) * (
            not explained
        )

    def _rising_to_run(self) -> Risk | None:
        """One who gets up in a blast goes on to run clear in the same turn, so its risk is that of the run."""
        if not any(tell.act == "grenade" for tell in self.alternatives.threats):
            return None
        if offered := self.alternatives.first("rise"):
            return offered.risk
        view = held_aims.risen(self.view, self.who)
        if not ((run := out_of_the_blast(view, self.who)) and run.path):
            return None
        return Risks(Exposure(view, self.who)).of_move(Journey(view, self.who, run.path[-1], run.path, rises=True))

    @property
    def _shows_risk(self) -> bool:
        return self.alternatives.weighs_risk and bool(self.offered or known_enemies(self.view))

    def enter_rows(self, width: int) -> list[Row]:
        if self.suggestion is None:
            option = self.default and self.default.attack
            if not option or self.gives_pause(option):
                return []
            words = "called shot, now" if option.called else f"{option.name}, at once"
            if self._kept and self._kept.target != option.target:
                words = f"{'called shot' if option.called else option.name} at {known_as(self.view, option.target)}"
            return self._warned(keys.button("confirm", words), width)
        named, move = keys.button("confirm", self._words(self.suggestion)), self.suggested_move
        if move is None:
            looks = isinstance(self.suggestion.order, o.Rise) and self.suggestion.then == "watch"
            note = layout.clip(row(Span("  with no shot, it watches", "dim")), width)
            order = self.suggestion.order
            price = watch_price(self.view, self.who, order.shots) if isinstance(order, o.Watch) else ""
            return self._warned(named, width) + [note] * looks + [row(Span(f"  {price}", "dim"))] * bool(price)
        length = row(Span(f"{move.seconds} s", "accent")) if move.walked != move.path else []
        doubts = list[Row]()
        if self._shows_risk:
            risk = self.alternatives.risks.of_move(move)
            length += risk_column(risk)
            doubts = doubt_rows(self.view, risk.doubt, width)
            if risk.hurt >= SERIOUS:
                words = layout.fit(f"! {percent(risk.hurt)} to be hurt by going", width)
                doubts = [row(Span(words, "ground bold on foe"))]
            doubts += stopped_rows(risk, width)
        doubts += perch_rows(self.view, self.who, move.path[-1], "Ends on", width)
        noticed = stir_rows(self.view, shown_stirs(self.view, self.who, move.path, move.gait)[:1], width)[:1]
        noticed = noticed or door_rows(self.view, move.path, width)
        if layout.width_of(named + length) >= width:
            length[:1] = [span._replace(text=span.text.replace(" s", "s")) for span in length[:1]]
            named = keys.button("confirm", self._words(self.suggestion).replace("heads for", "to", 1))
        return [*_enter_lines(named, length, width), *doubts, *move.warning(width), *noticed]

    def _other_ways(self) -> list[Row]:
        """What else to do about enemies who are keeping their heads down, or have yet to be found."""
        view = self.view
        if not self.lacks_only_a_target or view.mount(self.who) or self.who in view.hull:
            return []
        if not known_enemies(view) or hush.is_hushed(view):
            if holds_ground(view, self.who):
                return []
            current = view.objective(view.side)
            place = "the objective" if current and current[1].area else "doors and cover"
            way = Span(f"{keys.shown('go')} {keys.shown('next')}", "accent bold")
            return [layout.clickable(row(way, f" finds {place}"), "go")]
        flank = Span(f"{keys.shown('go')} {keys.shown('fire')}", "accent bold")
        named = self.suggestion is not None and isinstance(self.suggestion.order, o.Watch)
        stuck = watches_blind(view, self.who) and check.refusal(view, self.who, o.Rise())
        watch = [] if named or stuck else keys.button("keep watching", "keep watching")
        far = (
            []
            if self.alternatives.first("flank", "post", "shift")
            else layout.clickable(row(flank, " flank  "), "flank")
        )
        return [far + watch] if far or watch else []
