"""Spells, their force, and the drain that follows."""

from collections import defaultdict
from typing import Literal, NamedTuple

from game.model import term_keys
from game.model.chance import Chance
from game.model.gear import Weapon
from game.model.geometry import Cell, ceil_div, within
from game.model.magic.orders import MagicRefusal
from game.model.orders import Cast, Fire
from game.model.refusal import AnyRefusal, Refusal
from game.model.ruleset import Ruleset
from game.model.scene import Scene
from game.model.words import Stat
from game.rules.core import odds, perks, pushing, rolls
from game.rules.core.fighters import nerve, skill_chance, stat_chance
from game.rules.core.tasks import is_living_friend
from game.rules.gunfire import shooting
from game.rules.gunfire.volleys import volleys
from game.rules.space import sight
from game.rules.space.cover import altitude, in_hull


class Spell(NamedTuple):
    text: str
    aimed: Literal["enemy", "place", "friend", "touch"]


SPELLS = {
    "bolt": Spell(
        "{{ magic.bolt[:-1]|join(', ') }} or {{ magic.bolt|last }} by force, and cover does not stop it", "enemy"
    ),
    "blast": Spell(
        "fire for {{ magic.blast[:-1]|join(', ') }} or {{ magic.blast|last }}, "
        "out to 2 m (3 m from force 3, 4 m at force 5)",
        "place",
    ),
    "ward": Spell("takes force + 1 off every hit for {{ magic.ward_seconds }} s", "friend"),
    "heal": Spell(
        "clears {{ magic.heal_per_force|counted('box', 'boxes') }} for each point of force, worst wounds first", "touch"
    ),
    "fear": Spell(
        "enemies within force + 1 metres test Nerve at -{{ step }} for each point of force, or dive", "place"
    ),
    "veil": Spell(
        "unseen beyond {{ sight.veil }} m for {{ magic.veil_per_force }} s a point of force, or until the first attack",
        "friend",
    ),
}


def safe_force(rules: Ruleset, level: int) -> int:
    """Half the caster's experience level, rounded up. Level 0 counts as 1."""
    return min(rules.magic.most_force, ceil_div(max(1, level), rules.magic.safe_divisor))


def most_force(rules: Ruleset, level: int) -> int:
    return min(rules.magic.most_force, rules.magic.overcast_multiple * safe_force(rules, level))


def drained_stat(scene: Scene, who: int, force: int) -> Stat:
    return "POW" if force <= safe_force(scene.rules, scene.sheet[who].level) else "CON"


def bolt(rules: Ruleset, force: int) -> Weapon:
    return Weapon("Bolt", "sorcery", rules.magic.bolt[force - 1], range=rules.magic.range // 2)


def radius(order: Cast) -> int:
    return {"blast": 1 + ceil_div(order.force, 2), "fear": order.force + 1}.get(order.spell, 0)


def veil_seconds(rules: Ruleset, force: int) -> int:
    return rules.magic.veil_per_force * force


def cast_chance(scene: Scene, who: int, order: Cast) -> Chance:
    return pushing.raised(scene.rules, _unpushed_chance(scene, who, order), order.push)


def _unpushed_chance(scene: Scene, who: int, order: Cast) -> Chance:
    if order.spell == "bolt" and order.target is not None:
        poses = shooting.firing_pose(scene, who), shooting.target_pose(scene, who, order.target)
        return shooting.plain_chance(scene, who, order.target, bolt(scene.rules, order.force), *poses)
    willing = SPELLS[order.spell].aimed in ("friend", "touch")
    return skill_chance(
        scene,
        who,
        "sorcery",
        {"willing target": scene.rules.magic.willing_steps * scene.rules.tests.step}
        if willing
        else {"at a place": scene.rules.tests.step},
    )


def bolt_forecast(scene: Scene, who: int, order: Cast) -> odds.Forecast:
    assert order.target is not None
    landing = volleys(scene.rules, bolt(scene.rules, order.force), Fire(order.target), [cast_chance(scene, who, order)])
    return odds.outcome(scene, order.target, landing, None)


def fear_chance(scene: Scene, who: int, force: int) -> Chance:
    return nerve(scene, who, {term_keys.FEAR: -scene.rules.tests.step * force})


def frightened(scene: Scene, who: int, at: Cell, metres: int) -> list[int]:
    near = (enemy for enemy in scene.enemies(scene.side_of(who)) if within(at, scene.at(enemy), metres))
    return [
        enemy
        for enemy in near
        if enemy not in scene.hull
        if not (scene.has(enemy, "fearless") or scene.has(enemy, "dummy") or scene.nerves[enemy].absent)
    ]


def save_chance(scene: Scene, who: int) -> Chance:
    return stat_chance(scene, who, "POW", perks.term(scene, who, "deep well", 2))


def drain_after(rules: Ruleset, face: int, *, saved: bool, critical: bool) -> int:
    """Halved on a save, and nothing on a critical one."""
    return 0 if critical else face // rules.magic.save_divisor if saved else face


def drain_odds(scene: Scene, who: int, force: int) -> odds.Spread:
    """The probability of each amount of drain."""
    chance, sides = save_chance(scene, who), scene.rules.magic.drain[force - 1].sides
    spread: odds.Spread = defaultdict(float)
    for roll in range(1, 101):
        saved, critical = (
            rolls.succeeds(scene.rules, roll, chance.total),
            rolls.is_critical(scene.rules, roll, chance.total),
        )
        for face in range(1, sides + 1):
            spread[drain_after(scene.rules, face, saved=saved, critical=critical)] += (
                rolls.weight(roll, chance.edge) / 10_000 / sides
            )
    return dict(sorted(spread.items()))


def check_cast(scene: Scene, who: int, order: Cast) -> AnyRefusal | None:
    sheet = scene.sheet[who]
    if order.spell not in sheet.spells or order.spell not in SPELLS:
        return MagicRefusal.NO_SPELL
    if not 1 <= order.force <= most_force(scene.rules, sheet.level):
        return MagicRefusal.FORCE
    aimed = SPELLS[order.spell].aimed
    if aimed in ("enemy", "place") and in_hull(scene, who):
        return Refusal.IN_HULL
    if aimed == "place":
        return _check_place(scene, who, order.at)
    if order.target is None:
        return Refusal.NO_TARGET
    if aimed == "enemy":
        return shooting.check_target(scene, who, order.target) or _check_range(scene, who, scene.at(order.target))
    return _check_friend(scene, who, order.target, touch=aimed == "touch")


def _check_range(scene: Scene, who: int, at: Cell) -> AnyRefusal | None:
    return None if within(scene.at(who), at, scene.rules.magic.range) else Refusal.TOO_FAR


def _check_place(scene: Scene, who: int, at: Cell | None) -> AnyRefusal | None:
    if at is None or scene.ground[at].wall or not sight.reaches_ground(scene, who, at):
        return Refusal.NO_LINE
    return _check_range(scene, who, at)


def _check_friend(scene: Scene, who: int, friend: int, *, touch: bool) -> AnyRefusal | None:
    if not is_living_friend(scene, who, friend):
        return MagicRefusal.NO_FRIEND
    here, there = scene.at(who), scene.at(friend)
    if not touch:
        aloft = max(altitude(scene, who), altitude(scene, friend)) > 0
        line = sight.in_line(scene, who, friend) if aloft else sight.clear(scene, here, there)
        return None if line and within(here, there, scene.rules.magic.range) else MagicRefusal.NO_FRIEND
    if not sight.can_touch(scene, who, friend):
        return Refusal.NO_PATIENT
    return None if scene.body[friend].total.marked else Refusal.NO_WOUND
