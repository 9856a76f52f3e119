"""The risk that the screens show for staying or moving, and why a low one may be too low."""

from collections.abc import Collection, Mapping
from copy import copy
from functools import cached_property
from typing import Literal, NamedTuple

from game.analysis import held_aims, hush, tells
from game.analysis.journey import Journey, watched_rising
from game.analysis.remembered import has_fled, recalled
from game.analysis.supposing import supposing
from game.analysis.threat import Exposure, either
from game.analysis.ways import nearest_enemies
from game.model.base import replace
from game.model.components import Place
from game.model.geometry import DIRECTIONS, METRE, Cell, within
from game.model.orders import Lob, Rise
from game.rules import check
from game.rules.core import rolls
from game.rules.gunfire import blasts, shooting
from game.rules.gunfire.shooting import Pose
from game.rules.space import movement, sight
from game.rules.space.cover import in_hull

RISKY = 0.25
"""From here up a figure is warning enough, and needs no doubt beside it unless it rests on a guess."""
UNVEILED = 0.15
"""The risk that smoke must be keeping off for its clearing to be worth a warning."""
NEAR = 20
"""The metres from an unseen enemy's last known place within which it may well turn up, or throw."""
CLOSE = 12
"""The metres within which one with only a blade or a club is worth a doubt."""


class Doubt(NamedTuple):
    why: Literal["blast", "drift", "gap", "smoke", "gunner", "marker", "unseen ground", "step"]
    who: int | None = None
    seconds: int = 0
    """The seconds until an aim finds its gap."""

    @property
    def is_due(self) -> bool:
        """Whether it is a danger that is known to be coming, and not one that only might."""
        return self.why in ("gap", "smoke")


class Risk(NamedTuple):
    hurt: float
    """The chance of a wound from what is known, with every enemy staying where it is."""
    doubt: Doubt | None = None
    stops_in_blast: bool = False
    """Whether it is that of a move which draws a shot inside a blast, where a wound would stop the fighter."""

    @property
    def sign(self) -> str:
        """What follows the figure."""
        return "" if self.doubt is None else "!" if self.doubt.is_due else "?"


class Risks:
    def __init__(self, exposure: Exposure, drawn: Mapping[int, float] | None = None) -> None:
        """`drawn` are the aims that went off as the fighter got up, each with its chance to hurt. Moves count them."""
        self.exposure, self.view, self.who = exposure, exposure.view, exposure.who
        self.drawn = drawn or {}
        self._laters: dict[object, Exposure] = {}
        self._doubts: dict[tuple[Cell, bool], Doubt | None] = {}

    def at(self, pose: Pose | None = None, stopped: Mapping[int, float] | None = None) -> Risk:
        """The risk of a pose until the fighter's next turn, with any watch that getting up into it sets off.

        `stopped` has, for some enemies, the chance that they will not attack after all.
        """
        pose = pose or self.exposure.staying
        hurt, rises = self.exposure.hurt(pose, stopped), self.view.stance[self.who].down and not pose.down
        return self._doubted(either([hurt, self._rising]) if rises and self._rising else hurt, [pose])

    @cached_property
    def _rising(self) -> float:
        return watched_rising(self.view, self.who)

    def once_up(self) -> "Risks | None":
        """The risks of moving after getting up. None if it cannot, or would draw an aim with no blast to flee."""
        view, who = self.view, self.who
        if check.refusal(view, who, Rise()):
            return None
        drawn = held_aims.drawn(view, who, rising=True)
        if drawn and self._blasted(view.at(who)) < RISKY:
            return None
        return Risks(Exposure(held_aims.spent(held_aims.risen(view, who), drawn), who), drawn)

    def of_move(self, journey: Journey, stopped: Mapping[int, float] | None = None) -> Risk:
        """The risk of a whole move: from the watchers on the way, and from the fire where each second ends.

        One who flinches under a watcher's fire drops where it is, so any blast there counts too.
        """
        view, who, poses = self.view, self.who, [journey.pose]
        chances = [self.exposure.hurt(journey.pose, stopped), *self.drawn.values()]
        if journey.now != journey.path:
            for later, leg in enumerate(list(hush.legs(view, who, journey.path, "run"))[1:], 1):
                poses.append(journey.pose._replace(at=leg.stop, ran=any(running for _, running in leg.cells)))
                chances.append(self._after(later).hurt(poses[-1]))
            journey = Journey(view, who, journey.goal, journey.path, rises=journey.rises)
            journey.now = journey.path
        if not self.exposure.blasts:
            return self._doubted(either([*chances, journey.watched]), poses)
        shots = journey.watch_shots.values()
        chances += (
            (1 - rolls.likelihood(view.rules, shot.flinch) / 10_000) * self._blasted(shot.at, down=True)
            for shot in shots
            if shot.flinch
        )
        fired_at = [shot.at for shot in shots] + [view.at(who)] * bool(journey.aimers or self.drawn)
        stops = view.rules.shooting.wounds_spoil and any(self._blasted(cell) >= RISKY for cell in fired_at)
        return self._doubted(either([*chances, journey.watched]), poses)._replace(stops_in_blast=stops)

    def _blasted(self, cell: Cell, *, down: bool = False) -> float:
        """The chance that the known blasts hurt the fighter, if its move is stopped in a cell."""
        view, stance = self.view, self.view.stance[self.who]
        there = supposing(view, self.who, Place(cell), replace(stance, down=down or stance.down))
        return either(blast.on(there, self.who).hurt for blast in self.exposure.blasts.values())

    def of_throw(self, order: Lob, stopped: Mapping[int, float] | None = None) -> Risk:
        """The risk of a throw: from the aimed shots that it draws, and then from the fire that follows.

        `stopped` is as for `at`, and bears only on the fire that follows.
        """
        drawn = held_aims.drawn_by(recalled(self.view)[0], self.who, order)
        if not drawn:
            return self.at(None, stopped)
        after = Exposure(held_aims.spent(self.view, drawn), self.who, self.exposure)
        return self._doubted(either([*drawn.values(), after.hurt(after.staying, stopped)]), [after.staying], drawn)

    def _after(self, seconds: int) -> Exposure:
        """The exposure some seconds on: pins are over, aims and grenades are spent, and smoke may have cleared."""
        view, second = self.view, self.view.clock.second + seconds
        cleared = frozenset(each for each, cloud in view.cloud.items() if cloud.until <= second)
        due = frozenset(each for each, fuse in view.fuse.items() if second <= fuse.due <= second + 1)
        wrecks = tells.burning(view)
        due |= {each for each in wrecks if second <= view.hull[each].fuse <= second + 1}
        if (cleared, due) not in self._laters:
            then = copy(view)
            fuses = {each: replace(view.hull[each], fuse=view.clock.second * (each in due)) for each in wrecks}
            then.hull = view.hull | fuses
            then.screens = {each: cells for each, cells in view.screens.items() if each not in cleared}
            then.fuse = {each: replace(view.fuse[each], due=0) for each in due if each in view.fuse}
            then.trigger, then.nerves = dict(view.trigger), dict(view.nerves)
            for one in view.trigger.keys() & view.nerves.keys():
                trigger, nerves = view.trigger[one], view.nerves[one]
                if trigger.aim or trigger.primed:
                    then.trigger[one] = replace(trigger, aim=0, aim_at=None, primed=0)
                if nerves.pinned or nerves.stunned:
                    then.nerves[one] = replace(nerves, pinned=False, stunned=0)
            self._laters[cleared, due] = Exposure(then, self.who, self.exposure)
        return self._laters[cleared, due]

    def _doubted(self, hurt: float, poses: list[Pose], spent: Collection[int] = ()) -> Risk:
        """A figure with any reason to doubt it. The `spent` have fired their aims, which will find no gap."""
        if hurt >= RISKY or in_hull(self.view, self.who):
            return Risk(hurt, next(filter(None, map(self._gunner, poses)), None))
        if any(poses[0].at in blast.cells for blast in self.exposure.blasts.values()):
            return Risk(hurt, Doubt("blast"))
        if self.exposure.blasts and (cook := self.exposure.cook_near(poses[0].at)) is not None:
            return Risk(hurt, Doubt("drift", cook))
        doubts = filter(None, map(self._doubt, reversed(poses)))
        return Risk(hurt, next((each for each in doubts if not (each.why == "gap" and each.who in spent)), None))

    def _doubt(self, pose: Pose) -> Doubt | None:
        if (key := (pose.at, pose.down)) not in self._doubts:
            due = self._gap(pose) or (Doubt("smoke") if self.is_losing_smoke(pose) else None)
            self._doubts[key] = (
                due or self._gunner(pose) or self._marker(pose) or self._unseen_ground(pose) or self._step(pose)
            )
        return self._doubts[key]

    def _gunner(self, pose: Pose) -> Doubt | None:
        return next((Doubt("gunner", threat.who) for threat in self.exposure.at(pose) if threat.guessed), None)

    def _gap(self, pose: Pose) -> Doubt | None:
        """An aim from which lying down hides the fighter only until it has been held for long enough."""
        view, who = recalled(self.view)[0], self.who
        if not (pose.down and view.rules.shooting.held_aim and view.rules.shooting.gap_seconds):
            return None
        aimers = (enemy for enemy in shooting.aiming_at(view, who) if not sight.finds_a_gap(view, enemy, who))
        lined = (one for one in aimers if sight.clear(view, view.at(view.vantage(one)), pose.at))
        gaps = (Doubt("gap", one, max(1, view.rules.shooting.gap_seconds - view.trigger[one].aim)) for one in lined)
        return min(gaps, key=lambda gap: gap.seconds, default=None)

    def is_losing_smoke(self, pose: Pose) -> bool:
        """Whether smoke clears as this second ends, and so shows the fighter to a gun that may well hurt it."""
        view = self.view
        if not any(cloud.until <= view.clock.second for cloud in view.cloud.values()):
            return False
        guns = (threat for threat in self._after(0).at(pose) if threat.kind == "shot")
        hidden = (gun for gun in guns if (at := view.placed(gun.who)) and not sight.clear(view, at, pose.at))
        return either(gun.hurt for gun in hidden) >= UNVEILED

    def _marker(self, pose: Pose) -> Doubt | None:
        near = (enemy for enemy, contact in self.view.contacts.items() if within(pose.at, contact.at, NEAR))
        return next((Doubt("marker", enemy) for enemy in near if not has_fled(self.view, enemy)), None)

    def _unseen_ground(self, pose: Pose) -> Doubt | None:
        view, who = self.view, self.who
        seen = pose.at == view.at(who) or sight.seen_by(view, sight.eyes(view, view.side), who, pose.at)
        return None if seen else Doubt("unseen ground")

    @cached_property
    def _steps(self) -> dict[int, list[Cell]]:
        """For each of the nearest enemies, some of the cells that it could walk to and still attack."""
        view, found = self.view, {}
        for enemy, (x, y) in nearest_enemies(view, self.who).items():
            if enemy in view.body and (view.has(enemy, "dummy") or view.nerves[enemy].fleeing):
                continue
            walk = movement.walk_limit(view, enemy if enemy in view.body else self.who) // METRE
            cells = ((x + dx * far, y + dy * far) for far in {1, max(1, walk)} for dx, dy in DIRECTIONS)
            floor = (cell for cell in cells if cell in view.ground and not view.ground[cell].solid)
            found[enemy] = [(x, y), *(cell for cell in floor if sight.clear(view, (x, y), cell))]
        return found

    def _strikes_from_afar(self, enemy: int) -> bool:
        view = self.view
        if enemy not in view.body or view.sheet[enemy].spells or blasts.grenades(view, enemy):
            return True
        return any(weapon.gun for weapon in view.kit[enemy].weapons)

    def _step(self, pose: Pose) -> Doubt | None:
        """An enemy who is not counted, but has a line to the place or a walk to one."""
        view = self._after(0).view if self.view.cloud else self.view
        counted = {threat.who for threat in self.exposure.at(pose)}
        for enemy, cells in self._steps.items():
            if enemy in counted or not (self._strikes_from_afar(enemy) or within(pose.at, cells[0], CLOSE)):
                continue
            if any(sight.exposed(view, cell, pose.at, b_down=pose.down) for cell in cells):
                return Doubt("step" if enemy in view.sighted else "marker", enemy)
        return None
