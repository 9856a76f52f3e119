"""What a blow, a throw or a shot would do to one enemy, in hundredths of a point, and what a fighter has to hand."""

from game.model.components import Load
from game.model.gear import Weapon
from game.model.orders import Hurl, Strike
from game.model.scene import View
from game.model.words import Stat
from game.rules.core import damage, objectives, odds, rolls, tasks
from game.rules.core.fighters import damage_modifier
from game.rules.gunfire import blasts, shooting
from game.rules.melee import striking, throwing
from game.rules.space.cover import altitude, shelter_against

CERTAIN = 10_000
USUAL_ROLL = 50


def spares_lives(view: View) -> bool:
    """Whether a death would lose the side its objective."""
    return objectives.must_spare_lives(view, view.side)


def has_rounds(weapon: Weapon, load: Load) -> bool:
    """Whether it is a gun that can fire, now or after a reload."""
    return weapon.gun and (load.spare != 0 or load.rounds >= (weapon.burst if weapon.rotary else 1))


def guns_of(view: View, who: int) -> list[int]:
    """The places in a fighter's kit of the guns that are not dry, and that its objective lets it fire."""
    pairs = enumerate(zip(view.kit[who].weapons, view.arms[who].loads, strict=True))
    guns = [
        index
        for index, (weapon, load) in pairs
        if has_rounds(weapon, load)
        or (weapon.rotary and index == view.arms[who].ready and not tasks.check_reload(view, who, None))
    ]
    if guns and spares_lives(view):
        return [index for index in guns if "stun" in view.kit[who].weapons[index].tags]
    return guns


def shoots(view: View, who: int) -> bool:
    """Whether an enemy is known, or must be feared, to strike from afar."""
    if who not in view.body or who in view.seat or view.sheet[who].spells:
        return True
    return any(weapon.gun for weapon in view.kit[who].weapons)


def hand_weapon(weapon: Weapon) -> Weapon:
    """What something in the hand strikes as."""
    return weapon if weapon.skill == "melee" else striking.BAYONET if "bayonet" in weapon.tags else striking.FISTS


def boxes_left(view: View, who: int) -> int:
    if who in view.hull:
        return view.hull[who].hp
    if who in view.swarm:
        return view.swarm[who].each
    total = view.body[who].total
    return max(1, total.boxes - total.marked)


def harm(view: View, target: int, blow: damage.Blow, shooter: int | None = None) -> int:
    """What one hit does, and never more than the target has to lose. Cover counts against a `shooter`."""
    shelter = None if shooter is None else shelter_against(view, target, shooter)
    return min(100 * boxes_left(view, target), odds.mean_damage(view.rules, blow, odds.guard_of(view, target, shelter)))


def in_blast(view: View, who: int, weapon: Weapon, target: int) -> list[int]:
    """Those of a fighter's own side, itself among them, whom a hit on a target would catch."""
    if not weapon.radius:
        return []
    caught = blasts.caught(view, shooting.target_pose(view, who, target).at, weapon.radius, altitude(view, target))
    return [other for other in caught if other != target and view.spares(view.side, other)]


def can_hurt(view: View, weapon: Weapon, target: int) -> bool:
    return harm(view, target, damage.blow_of(view.rules, weapon)) > 0


def serves(view: View, who: int, gun: Weapon, target: int) -> bool:
    """Whether a gun could hurt a target, and none of the shooter's side with it."""
    return can_hurt(view, gun, target) and not in_blast(view, who, gun, target)


def undefended(view: View, who: int, target: int) -> int:
    defence = striking.defence(view, target, who)
    return CERTAIN - rolls.likelihood(view.rules, defence[1]) if defence else CERTAIN


def landing(view: View, who: int, order: Strike) -> int:
    """How many of 10,000 such blows hit, and are neither dodged nor parried."""
    return (
        rolls.likelihood(view.rules, striking.strike_chance(view, who, order))
        * undefended(view, who, order.target)
        // CERTAIN
    )


def strike_worth(view: View, who: int, order: Strike) -> int:
    return (
        landing(view, who, order) * harm(view, order.target, striking.blow_of(view, who, order, USUAL_ROLL)) // CERTAIN
    )


def swing_worth(view: View, who: int, weapon: Weapon, target: int) -> int:
    """A plain blow with a weapon that need not be in hand yet."""
    sheet, weapon = view.sheet[who], hand_weapon(weapon)
    stat: Stat = "DEX" if "precision" in weapon.tags else "STR"
    blow = damage.blow_of(view.rules, weapon)._replace(bonus=((stat, damage_modifier(sheet.stats[stat])),))
    return (
        odds.mean_hits(view.rules, sheet.skills["melee"], 0, 1)
        * undefended(view, who, target)
        * harm(view, target, blow)
        // 10**8
    )


def shot_worth(view: View, who: int, weapon: Weapon, target: int) -> int:
    """A second of fire from a gun that need not be in hand yet. A second shot or a burst adds half as much again."""
    if in_blast(view, who, weapon, target):
        return 0
    poses = shooting.firing_pose(view, who), shooting.target_pose(view, who, target)
    chance = rolls.likelihood(view.rules, shooting.plain_chance(view, who, target, weapon, *poses))
    halves = 3 if shooting.fires_twice(weapon) else 2
    return chance * halves * harm(view, target, damage.blow_of(view.rules, weapon), who) // (2 * CERTAIN)


def hurl_worth(view: View, who: int, order: Hurl) -> int:
    weapon = view.kit[who].weapons[order.weapon]
    if in_blast(view, who, weapon, order.target):
        return 0
    blow = damage.blow_of(view.rules, weapon)
    return (
        rolls.likelihood(view.rules, throwing.hurl_chance(view, who, order))
        * harm(view, order.target, blow, who)
        // CERTAIN
    )
