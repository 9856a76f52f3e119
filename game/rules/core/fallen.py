"""Those who are out: how long they bleed, and who can staunch them, drag them or give them a stim."""

from game.model import term_keys
from game.model.base import replace
from game.model.chance import Chance
from game.model.components import Body, Sheet, Track
from game.model.core.orders import CoreRefusal
from game.model.orders import Drag, Staunch, Stim
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene, View
from game.model.words import Stat
from game.rules.core import fighters, perks, tasks, wounds
from game.rules.space.sight import can_touch
from game.rules.vehicles import riding

DRAINED_BY_STIM: tuple[Stat, ...] = ("DEX", "POW")
SLOW_BLEED = 3
"""How many times as long a die-hard's clock runs."""


def dies_hard(scene: Scene, who: int) -> bool:
    return scene.rules.fallen.bleeding and scene.has(who, "die-hard")


def is_spared(scene: Scene, who: int) -> bool:
    """Whether a hit that would kill a fighter stops short of that."""
    return dies_hard(scene, who) and who not in scene.out


def is_out(scene: Scene, who: int) -> bool:
    """Whether a fighter lies on the map, out and not dead."""
    return who in scene.out and scene.out[who].fate == "out" and who in scene.place


def bleeding_seconds(rules: Ruleset, before: Body, body: Body) -> int:
    """How long a fighter who is out has to live after a hit.

    It is 0 if the hit did stun, or if the fighter's real wounds alone would not have put it out.
    """
    if not rules.fallen.bleeding or body.stun_taken > before.stun_taken or body.total.real <= before.total.real:
        return 0
    total, *parts = (Track(track.boxes, track.real) for track in (body.total, *body.parts))
    if wounds.fate(rules, Body(total, tuple(parts))) is None:
        return 0
    longest, shortest = rules.fallen.longest_bleed, rules.fallen.shortest_bleed
    return longest - (longest - shortest) * total.real // total.boxes


def seconds_left(scene: Scene, who: int) -> int:
    """How long a bleeding fighter has left, this second included. It is 0 for anyone else, or anyone unseen."""
    if who not in scene.bleeding or (isinstance(scene, View) and not scene.perceives(who)):
        return 0
    return max(1, scene.bleeding[who].until - scene.clock.second + 1)


def staunch_chance(scene: Scene, who: int) -> Chance:
    aid, bonus = tasks.aid_chance(scene, who), scene.rules.fallen.staunch_steps * scene.rules.tests.step
    return replace(aid, terms=aid.terms | {term_keys.STAUNCHING: bonus} | perks.term(scene, who, "stretcher bearer"))


def check_staunch(scene: Scene, who: int, order: Staunch) -> AnyRefusal | None:
    """An enemy can be saved too."""
    able = seconds_left(scene, order.target) and who not in scene.hull and can_touch(scene, who, order.target)
    return None if able else CoreRefusal.NOT_BLEEDING


def walks(scene: Scene, who: int) -> bool:
    """Whether one who is out of the fight is on its feet, and so is led and not dragged."""
    hurt = wounds.fate(scene.rules, scene.body[who]) or wounds.crawling(scene.body[who])
    return who in scene.out and scene.out[who].fate in ("captive", "surrendered") and not hurt


def is_charge_of(scene: Scene, who: int, other: int) -> bool:
    """Whether another is alive and helpless, and the fighter's side is to bring it out."""
    return (scene.side_of(who), other) in scene.wanted and other in scene.out and scene.alive(other)


def pace(scene: Scene, who: int, other: int) -> int:
    """The percent of its Move that a fighter keeps while it drags another."""
    if scene.knows(who, "stretcher bearer"):
        return 100
    if not scene.rules.fallen.drag_percent or walks(scene, other):
        return 100
    strength, size = scene.sheet[who].stats["STR"], scene.sheet[other].stats["SIZ"]
    return max(1, min(100, scene.rules.fallen.drag_percent * strength // max(1, size)))


def bearer_of(scene: Scene, who: int) -> int | None:
    return next((bearer for bearer, hold in scene.dragging.items() if hold.who == who), None)


def is_hideable(scene: Scene, who: int, other: int) -> bool:
    """Whether another is a body, out or dead, that the guards of its side might come upon."""
    if other not in scene.out or other not in scene.place or other in scene.hull or other in scene.swarm:
        return False
    theirs = scene.hostile(scene.side_of(who), other) and scene.side_of(other) in scene.off_guard
    return theirs and scene.rules.stealth.cones and scene.out[other].fate in ("out", "dead")


def is_crippled(scene: Scene, who: int) -> bool:
    """Whether a fighter is in the fight and on the ground, but can only crawl."""
    afoot = scene.fighting(who) and who in scene.place and not (who in scene.seat or who in scene.hull)
    return afoot and who not in scene.swarm and wounds.crawling(scene.body[who])


def can_hold(scene: Scene, who: int, other: int) -> bool:
    """Whether a fighter on foot has one of the fallen within reach, on the ground or in a vehicle that has stopped."""
    friend = (is_out(scene, other) or is_crippled(scene, other)) and tasks.is_living_friend(scene, who, other)
    if not (scene.fighting(who) and (friend or is_charge_of(scene, who, other) or is_hideable(scene, who, other))):
        return False
    if who in scene.seat or who in scene.hull or who in scene.swarm or scene.nerves[who].absent:
        return False
    if seat := scene.seat.get(other):
        return riding.within_reach(scene, who, seat.vehicle) and riding.check_stopped(scene, seat.vehicle) is None
    return can_touch(scene, who, other)


def check_drag(scene: Scene, who: int, order: Drag) -> AnyRefusal | None:
    if not (scene.rules.fallen.drag_percent or (scene.side_of(who), order.target) in scene.wanted):
        return Refusal.NOT_IN_RULES
    if who in scene.dragging:
        return CoreRefusal.DRAGGING
    if scene.nerves[who].fleeing:
        return Refusal.FLEEING
    if not can_hold(scene, who, order.target) or bearer_of(scene, order.target) is not None:
        return CoreRefusal.NO_FALLEN
    return Refusal.CRIPPLED if wounds.crawling(scene.body[who]) and not walks(scene, order.target) else None


def check_release(scene: Scene, who: int, _: object) -> AnyRefusal | None:
    return None if who in scene.dragging else CoreRefusal.NOT_DRAGGING


def roused(rules: Ruleset, body: Body) -> Body:
    """The body with just enough boxes cleared that it is not out."""
    while wounds.fate(rules, body) and body.total.stun > sum(part.stun for part in body.parts):
        body = replace(body, total=replace(body.total, stun=body.total.stun - 1))  # A takedown strokes only the total.
    while wounds.fate(rules, body) and (location := wounds.worst(body)):
        body, _ = wounds.heal(body, location, 1)
    return body


def after_stim(rules: Ruleset, sheet: Sheet) -> Sheet:
    """The sheet with the stats that a stim drains lowered, though never to 0."""
    for stat in DRAINED_BY_STIM:
        sheet = fighters.lowered(sheet, stat, min(rules.fallen.stim_drain, sheet.stats[stat] - 1))
    return sheet


def check_stim(scene: Scene, who: int, order: Stim) -> AnyRefusal | None:
    patient = order.target
    if not scene.rules.fallen.stims:
        return Refusal.NOT_IN_RULES
    if "stim" not in scene.kit[who].items:
        return CoreRefusal.NO_STIM
    if not (tasks.is_living_friend(scene, who, patient) and can_touch(scene, who, patient)):
        return Refusal.NO_PATIENT
    nerves = scene.nerves[patient]
    needs_it = patient in scene.out or nerves.pinned or nerves.stunned or fighters.is_dazed(scene, patient)
    return None if needs_it and 0 not in scene.sheet[patient].stats.values() else Refusal.NO_USE
