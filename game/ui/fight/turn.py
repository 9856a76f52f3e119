"""The rows of the panel that say what the fighter whose turn it is can do about the enemy."""

from functools import cached_property

from game.analysis import attacks, held_aims, hush
from game.analysis.default_action import Choices, default_action
from game.analysis.suggestion import Suggestion, holds_ground, watches_blind
from game.analysis.threat import known_enemies
from game.explain.describe import known_as
from game.explain.jobs.wording import job
from game.explain.names import lowered
from game.explain.text import Row, Span, metres, percent, row, sentence
from game.model import orders as o
from game.model.geometry import METRE, bearing
from game.rules import check
from game.rules.melee import striking
from game.rules.space import movement
from game.ui.fight.guard_rows import door_rows, shown_stirs, stir_rows
from game.ui.fight.preview import Preview
from game.ui.map.marks import FACINGS
from game.ui.toolkit import keys, layout


class TurnPanel(Choices):
    @cached_property
    def default(self) -> Suggestion | None:
        return default_action(self.view, self.who, self)

    @property
    def suggestion(self) -> Suggestion | None:
        """What Enter does, unless that is to attack."""
        return None if self.default is None or self.default.attack else self.default

    def gives_pause(self, option: attacks.AttackOption) -> bool:
        """Whether Enter opens the aim panel, and does not attack at once. One stray key must not end a quiet job."""
        return attacks.needs_thought(self.view, option) or hush.is_hushed(self.view)

    def _words(self, suggestion: Suggestion) -> str:
        if isinstance(suggestion.order, o.Ready):
            return f"{suggestion.verb} the {lowered(self.view.kit[self.who].weapons[suggestion.order.weapon].name)}"
        if (
            isinstance(order := suggestion.order, o.Man)
            and order.gun is not None
            and (mount := self.view.mount(self.who))
        ):
            return f"{suggestion.verb} the {lowered(self.view.kit[mount.vehicle].weapons[order.gun].name)}"
        if suggestion.enemy is None:
            return suggestion.verb
        return f"{suggestion.verb} {known_as(self.view, suggestion.enemy)}"

    @cached_property
    def suggested_move(self) -> Preview | None:
        path = self.suggestion.path if self.suggestion else ()
        return Preview(self.view, self.who, path[-1], path) if path else None

    def rows(self, width: int) -> list[Row]:
        return [*self._state_rows(width), *self._suggestion_rows(width), *self._work_rows(width), *self._other_ways()]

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
        walk, run = movement.walk_left(view, who), max(0, movement.run_left(view, who)) // 10 * 10
        down = view.stance[who].down
        if view.nerves[who].pinned:
            return layout.prose("Pinned: it may crawl, reload or give first aid.", width, "accent")
        if view.mount(who) or who in view.hull:
            return self.shot_rows(width)
        adjacent = [
            enemy for enemy in striking.neighbours_of(view, who) if not check.refusal(view, who, o.Strike(enemy))
        ]
        if adjacent:
            return [
                layout.spread(row(Span("Walk into one", "dim")), row(Span("hurt  out", "dim")), width),
                *(self._bump_row(enemy, width) for enemy in adjacent[:4]),
            ]
        if walk < 0:
            left = f": {metres(run)} left" * (run >= METRE)
            return layout.prose(f"{'Crawled' if down else 'Ran'}, so no action{left}", width, "accent")
        gaits = f"Crawl {metres(run)}" if down else f"Walk {metres(walk // 10 * 10)}, or run {metres(run)}"
        return [row(gaits), *self.shot_rows(width)]

    def _bump_row(self, enemy: int, width: int) -> Row:
        view = self.view
        arrow = Span(f"{FACINGS[bearing(view.at(self.who), view.at(enemy))]} ", "accent bold")
        if isinstance(order := self.bump(enemy), o.Takedown):
            odds = row(Span("sure takedown", "good"))
        else:
            result = striking.forecast(view, self.who, order)
            odds = row(f"{percent(result.wound)} {percent(result.out):>4}")
        return layout.spread(row(arrow, Span(view.identity[enemy].name, "foe")), odds, width)

    def shot_rows(self, width: int) -> list[Row]:
        if self.cannot_fire and self.hidden:
            return self._hold_rows(width)
        if refusal := self.cannot_fire:
            return layout.prose("No shot from here" if self.lacks_only_a_target else sentence(refusal), width, "dim")
        if self.must_rise:
            aimed_at = held_aims.drawn(self.view, self.who, rising=True)
            words = "gets up into the aim" if aimed_at else "gets up to look for a shot"
            return layout.wrap(keys.button("fire", words, "foe" if aimed_at else ""), width)
        if self.best is None:
            return layout.prose("No target worth a shot", width, "dim")
        target, option = self.best.target, self.best
        name, odds = self.view.identity[target].name, row(f": {percent(option.forecast.wound)} to hurt")
        shot = layout.clip(keys.button("fire", name, "foe"), width - layout.width_of(odds)) + odds
        at_once = (
            [] if self.suggestion or self.gives_pause(option) else [keys.button("confirm", f"{option.name}, at once")]
        )
        return [layout.clickable(shot, "fire"), *at_once]

    def _hold_rows(self, width: int) -> list[Row]:
        target = self.hidden[0]
        verb = "keep" if self.view.trigger[self.who].aim_at == target else "hold"
        return [layout.clip(keys.button("fire", f"{verb} aim on {known_as(self.view, target)}"), width)]

    def _suggestion_rows(self, width: int) -> list[Row]:
        if self.suggestion is None:
            return []
        named, move = keys.button("confirm", self._words(self.suggestion)), self.suggested_move
        if move is None:
            return [layout.clip(named, width)]
        length = row(Span(f"{move.seconds} s", "accent")) if move.walked != move.path else []
        noticed = stir_rows(self.view, shown_stirs(self.view, self.who, move.path, move.gait)[:1], width)[:1]
        noticed = noticed or door_rows(self.view, move.path, width)
        return [layout.clickable(layout.spread(named, length, width), "confirm"), *move.warning(width), *noticed]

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
        return [layout.clickable(row(flank, " flank  "), "flank") + watch]
