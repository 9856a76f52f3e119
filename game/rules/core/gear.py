"""From a few words to a die: weapons and armour."""

from game.model.chance import Die
from game.model.words import ArmourTag, ItemName, Skill, WeaponTag, Words

LADDER = (
    Die(1, 2), Die(1, 3), Die(1, 4), Die(1, 6), Die(1, 8), Die(1, 10), Die(1, 12), Die(2, 8), Die(2, 10), Die(2, 12),
    Die(3, 10),
)  # fmt: skip
UNARMED = Die(1, 3)

SIZES = ("small", "medium", "large", "heavy")
TECHS = ("improvised", "civilian", "military", "cutting-edge")
CALIBRES = ("light", "medium", "heavy", "12-gauge")
SUPPRESSORS = ("basic", "advanced")
USUAL_RADIUS = 3
"""Of an explosive that states none."""
LEAST_BURST = 3
"""The least that an automatic can state as its longest burst."""

MOUNT_DICE = {"light": Die(1, 6), "medium": Die(2, 6), "heavy": Die(5, 6)}
"""What a vehicle's weapon throws, on top of its rating."""

BENEFITS: dict[WeaponTag, str] = {
    "silent": "heard at {{ noise.silent }} m, with no muzzle flash",
    "explosive": "attacks everyone within 3 m, unless it states a radius",
    "chain": "ignores shields, and can entangle",
    "precision": "adds the DEX modifier to its damage; in melee, in place of STR",
}
DRAWBACKS: dict[WeaponTag, str] = {
    "single-load": "holds one shot; in melee, takes an action to reset after each blow that lands",
    "rare-ammo": "a gun comes with one reload, unless more is stated; nothing else gains a rung by it",
    "dangerous": "a fumble hits the wielder",
    "powered": "a fumble cuts its power for one action",
}
WEAPON_TAGS: dict[WeaponTag, str] = {
    **BENEFITS,
    **DRAWBACKS,
    "auto": "fires bursts and sprays",
    "reaching": "melee attacks on its bearer are at -{{ step }}",
    "versatile": "one or two hands; two for a burst",
    "slashing": "+{{ damage.slashing }} against no armour or a light material, "
    "-{{ damage.slashing }} against a heavy one",
    "crushing": "-{{ damage.crushing }} against no armour or a light material, "
    "{{ damage.crushing }} more through a heavy one",
    "stabbing": "+{{ damage.stabbing }} on a roll of {{ damage.stabbing_low }} or less, "
    "-{{ damage.stabbing }} on {{ damage.stabbing_high }} or more",
    "stun": "does stun damage",
    "scope": "allows {{ shooting.scope_aim|counted('more second') }} of aim",
    "stock": "+{{ recoil.steady }} control, even in one hand",
    "tripod": "+{{ recoil.mounted }} control, until the shooter moves",
    "mounted": "a vehicle's weapon: +{{ recoil.mounted }} control",
    "slow": "fires once a second",
    "salvo": "fires only whole bursts",
    "shot": "against a swarm, spare damage goes on to the next member",
    "guided": "-{{ step }} within {{ shooting.point_blank }} m, +{{ step }} from {{ shooting.guided_range }} m",
    "rocket": "throws {{ damage.rocket_multiple|times }} its dice against vehicles",
    "double belt": "twice the ammunition; -{{ step }} on movement tests"
    "{% if movement.belt_burden %} and {{ movement.belt_burden }}% of Move{% endif %} until half is spent",
    "fabric belt": "a double belt that hampers until all is spent",
    "grenade": "thrown at a place, and goes off a second later",
    "breaching": "is not thrown but set on a wall or door, which it opens",
    "smoke": "makes a cloud that blocks sight and fire for {{ blasts.smoke_seconds }} s",
    "blunt": "stuns at its full die",
    "whip": "is reaching, stuns at its full die, and can entangle",
    "punching": "its edge counts only for a trained brawler (Melee {{ melee.trained_brawler }})",
    "thrown": "can be thrown at someone",
    "returning": "only thrown; comes back on a narrow miss, and cuts the hand on a fumble",
    "bayonet": "a long arm that stabs for d8",
    "fire": "burns: flame-resistant armour is at its best against it",
    "shock": "electric: insulated armour is at its best against it, and conductive armour useless",
    "dazing": "those it hits test CON, or lose a turn and are dazed",
}

COVERAGES = ("partial", "majority", "total", "cumbersome", "immobile")
MATERIALS = {
    "light primitive": 0,
    "light modern": 1,
    "heavy primitive": 1,
    "light futuristic": 2,
    "heavy modern": 2,
    "heavy futuristic": 3,
}
_ARMOUR_SIDES = (2, 3, 4, 5, 6, 8, 10, 12)
ARMOUR_TAGS: dict[ArmourTag, str] = {
    "powered": "moves freely, but loses power to a shock or a fumbled attack",
    "unpowered": "its motors are dead: disadvantage on DEX tests",
    "bomb-proof": "{{ damage.bomb_suit }} against blast, fire and shrapnel, and its 1s count",
    "flame-resistant": "its die counts {{ damage.proofed_multiple|times }} over against fire",
    "insulated": "its die counts {{ damage.proofed_multiple|times }} over against shock",
    "conductive": "no use against shock",
    "specialised": "made for bullets, and no use against anything else",
}

ITEMS: dict[ItemName, str] = {
    "shield": "attacks on its bearer are at -{{ step }}",
    "night goggles": "sees in the dark",
    "medkit": "+{{ tasks.medkit_steps * step }} to first aid",
    "stim": "once: rouses a friend who is out, pinned or dazed, for {{ fallen.stim_drain }} DEX and POW",
    "lockpicks": "+{{ step }} to pick a lock",
    "weapon harness": "leaves {{ rotary.harness_divisor|share }} of the level of a rotary gun's STR test",
    "robotic harness": "leaves {{ rotary.harness_divisor|share }} of the level of a rotary gun's STR test, "
    "and gives it +{{ step }}",
    "datajack": "+{{ step }} in the net, and +{{ step }} to attacks on its user's Intellect",
    "rotary reload": "one full load for a rotary gun within {{ rotary.loading_range }} m",
}


def weapon_die(size: str, tech: str, tags: Words[WeaponTag] = ()) -> Die:
    rung = LADDER.index(Die(1, 4)) + SIZES.index(size) + TECHS.index(tech)
    rung += sum(tag in DRAWBACKS for tag in tags) - sum(tag in BENEFITS for tag in tags)
    return LADDER[max(0, min(len(LADDER) - 1, rung))]


def lower_die(die: Die) -> Die:
    """The next rung down the ladder."""
    return next((rung for rung in reversed(LADDER) if rung.highest < die.highest), die)


def armour_die(material: str, coverage: str) -> Die:
    return Die(1, _ARMOUR_SIDES[MATERIALS[material] + COVERAGES.index(coverage)])


def usual_range(skill: Skill, calibre: str = "") -> int:
    """The range in metres of a weapon that states none."""
    if calibre == "12-gauge":
        return 12
    return {"pistol": 15, "rifle": 50, "heavy": 50, "throw": 10, "melee": 4}.get(skill, 0)


def usual_burst(skill: Skill, tags: Words[WeaponTag]) -> int:
    """The longest burst of a weapon that states none."""
    if "auto" not in tags:
        return 0
    return 10 if skill == "rifle" else 20
