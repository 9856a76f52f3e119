"""Drills in counting: metres, hits, damage, boxes and drain."""

from random import Random

from game.content.examples import Examples
from game.explain.names import lowered
from game.model.chance import Die
from game.model.components import Location
from game.model.events import Damaged
from game.model.gear import Weapon
from game.model.orders import Fire, Strike
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import every, low_rolls, share
from game.model.terrain import Cover
from game.model.words import WeaponTag
from game.rules.core import damage, gear, rolls, wounds
from game.rules.gunfire import shooting
from game.rules.magic import spells
from game.rules.melee import striking
from game.rules.space.cover import SHIELDS
from game.session.drills.problem import Blunder, Sum, WorkedFigure, figures
from game.session.drills.staging import ADA, BO, VEHICLE, held, landed, lane

_SUITS = ("Kevlar vest", "armoured coat", "army kit", "riot gear", "scrap plate")


def running(rules: Ruleset, dice: Random) -> Sum:
    dex, siz, seconds, divisor = dice.randint(8, 18), dice.randint(8, 18), dice.randint(2, 6), rules.movement.divisor
    runs = Examples(rules).runs(dex, siz, seconds)
    whole, label = runs[0] * seconds, "metres from the fraction"
    working = (
        WorkedFigure("metres from whole Move", whole, f"Move is {dex + siz} / {divisor}: {runs[0]} m, {seconds} times"),
        WorkedFigure(label, sum(runs) - whole, "the fraction is saved up while she keeps running"),
    )
    facts = (f"Ada has DEX {dex} and SIZ {siz}.", f"She runs straight down a street for {seconds} seconds.")
    blunder = Blunder(whole, label, "You dropped the fraction of her Move, which counts.")
    return Sum(facts, "How many whole metres does she cover?", sum(runs), working, (blunder,))


def sheltered(_: Ruleset, dice: Random) -> Sum:
    cover, other = dice.sample((Cover.LOW, Cover.HIGH), 2)
    faces = sorted(dice.sample(range(1, 21), 4))

    def lands(kind: Cover) -> list[bool]:
        return [wounds.location_of(face) not in SHIELDS[kind] for face in faces]

    working = tuple(
        WorkedFigure(
            f"hits from the {face}", int(hit), f"the {wounds.location_of(face)} is {'exposed' if hit else 'covered'}"
        )
        for face, hit in zip(faces, lands(cover), strict=True)
    )
    facts = (
        f"Bo stands behind {cover.name.lower()} cover, and four rounds hit.",
        f"The d20s for where they land show {', '.join(map(str, faces))}.",
    )
    words = "High cover shields the chest, and low cover does not."
    return Sum(
        facts,
        "How many of them reach him?",
        sum(lands(cover)),
        working,
        (Blunder(sum(lands(other)), "the chest", words),),
    )


def burst(rules: Ruleset, dice: Random) -> Sum:
    chance, rounds, each = dice.randint(40, 94), dice.choice((3, 3, 5, 10, 20)), rules.shooting.points_per_hit
    roll = dice.choice([roll for roll in range(1, chance + 1) if rolls.succeeds(rules, roll, chance)] or [1])
    hits = shooting.hits_of(rules, Fire(BO, "burst", rounds), chance, roll)
    unlimited, more = shooting.hits_of(rules, Fire(BO, "burst", 100), chance, roll), "further hits"
    working = (
        WorkedFigure("points to spare", chance - roll, "the chance, less the roll", added=False),
        WorkedFigure("hits for the success", 1),
        WorkedFigure(more, hits - 1, f"one for each full {each} to spare, up to the rounds fired"),
    )
    blunders = (
        Blunder(unlimited, more, "No more rounds can hit than were fired."),
        Blunder(hits - 1, "hits for the success", "You left out the first hit, which the success gives."),
        Blunder(hits + 1, more, f"Only each full {each} to spare gives a further hit."),
    )
    facts = (f"Ada fires a burst of {rounds} rounds.", f"She needs {chance}, and rolls {roll:02}.")
    return Sum(facts, "How many rounds hit?", hits, working, blunders)


def weapon_die(_: Ruleset, dice: Random) -> Sum:
    size, tech = dice.choice(gear.SIZES[:3]), dice.choice(gear.TECHS)
    pool: list[WeaponTag] = ["silent", "chain", "dangerous", "powered", "reaching"]
    tags = tuple(dice.sample(pool, dice.randint(1, 2)))
    plain, die = gear.weapon_die(size, tech), gear.weapon_die(size, tech, tags)
    rungs = {tag: (tag in gear.DRAWBACKS) - (tag in gear.BENEFITS) for tag in tags}
    kinds = {-1: "a benefit is a rung down", 0: "it is neither a benefit nor a drawback", 1: "a drawback is a rung up"}
    working = (
        WorkedFigure("highest roll without tags", plain.highest, f"{size} and {tech} is {plain}", added=False),
        *(WorkedFigure(f"rungs for {tag}", by, kinds[by], added=False) for tag, by in rungs.items()),
        WorkedFigure("highest roll with them", die.highest, f"that makes {die}", added=False),
    )
    blunders = tuple(
        Blunder(
            gear.weapon_die(size, tech, tuple(set(tags) - {tag})).highest,
            f"rungs for {tag}",
            f"You left out {tag}: {kinds[by]}.",
        )
        for tag, by in rungs.items()
    )
    facts = (f"A weapon is {size} and {tech}.", f"Its tags are: {', '.join(tags)}.")
    return Sum(facts, "What is the most that its dice can roll?", die.highest, working, blunders)


def _roll(dice: Random, die: Die) -> int:
    """A roll in the upper half of a die, so that there is something left after armour."""
    return dice.randint(die.highest // 2 + 1, die.highest)


def _arm(weapon: Weapon) -> str:
    return f"{lowered(weapon.name)} ({', '.join((str(weapon.damage), *weapon.tags))})"


def _damage(rules: Ruleset, facts: tuple[str, ...], hit: Damaged, face: int = 0) -> Sum:
    gap = f"{low_rolls(rules.damage.armour_gap)} counts as 0"
    working = (
        WorkedFigure(f"the {hit.die}", hit.rolled - sum(hit.bonus.values())),
        *figures(rules, hit.bonus),
        *([WorkedFigure("armour", -hit.armour, f"its die comes off, and {gap}")] if hit.armour_die else []),
        *figures(rules, hit.other),
    )
    blunders = (
        Blunder(hit.amount + hit.armour - face, "armour", f"On an armour die, {gap}."),
        Blunder(sum(figure.value for figure in working), "the least", "Damage is never less than 0."),
    )
    return Sum(facts, "How much damage does it do?", hit.amount, working, blunders)


def _on_armour(rules: Ruleset, dice: Random, weapon: str, strength: int | None = None) -> Sum:
    """A sum about a hit on armour. If a `strength` is given, the hit is a blow in melee."""
    worn = dice.choice(_SUITS)
    world = lane(rules, {"weapon": weapon, "stats": {"STR": strength or 11}}, {"armour": worn})
    scene, arm = world.truth, held(world.truth)
    suit = scene.kit[BO].armour
    assert suit is not None
    blow = striking.blow_of(scene, ADA, Strike(BO), 50) if strength else damage.blow_of(rules, arm)
    rolled, face = _roll(dice, blow.die), dice.choice((1, *range(1, suit.die.sides + 1)))
    facts = (
        f"Ada{f', with STR {strength},' * bool(strength)} hits Bo's chest with her {_arm(arm)}. It rolls {rolled}.",
        f"His {worn} is of a {'heavy' if suit.heavy else 'light'} material. Its {suit.die} rolls {face}.",
    )
    return _damage(rules, facts, landed(world, BO, blow, rolled, [face]), face)


def bullet(rules: Ruleset, dice: Random) -> Sum:
    return _on_armour(rules, dice, dice.choice(("Pistol", "Hollow-point pistol", "Armour-piercing revolver")))


def blow(rules: Ruleset, dice: Random) -> Sum:
    return _on_armour(rules, dice, dice.choice(("Machete", "Axe", "Sledgehammer", "Katana")), dice.randint(6, 18))


def on_a_hull(rules: Ruleset, dice: Random) -> Sum:
    weapon = dice.choice(("Assault rifle", "Marksman rifle", "Tripod machine gun", "Hollow-point pistol"))
    model = dice.choice(("Sedan", "Supercar", "Sport motorcycle", "Armed utility truck"))
    world = lane(rules, {"weapon": weapon}, vehicle=[{"type": model, "at": [16, 3]}])
    gun, hull = held(world.truth), world.truth.hull[VEHICLE]
    rolled = _roll(dice, gun.damage)
    facts = (
        f"Ada hits a vehicle with her {_arm(gun)}. It rolls {rolled}.",
        f"The {model.lower()} has Size {hull.size} and Armour {hull.armour}.",
    )
    return _damage(rules, facts, landed(world, VEHICLE, damage.blow_of(rules, gun), rolled))


def boxes(rules: Ruleset, dice: Random) -> Sum:
    stun, real, strokes = dice.randint(3, 8), dice.randint(1, 4), dice.random() < 0.5
    chest: Location = "chest"
    stunned, _ = wounds.wound(rules, wounds.fresh_body(18, 18), chest, stun, stun=True)
    before, after = stunned.total, wounds.wound(rules, stunned, chest, real)[0].total
    turned = f"{every(rules.wounds.stun_per_real)} point of stun is marked real"
    over, marks = "real damage goes over strokes first", "X" * after.real + "/" * after.stun
    if strokes:
        terms = (
            ("stun", stun, ""),
            ("stun that is real", -before.real, turned),
            ("strokes crossed", after.stun - before.stun, f"{over}: {marks}"),
        )
    else:
        terms = (
            ("real damage", real, ""),
            ("stun that is real", before.real, f"{turned}: {marks}"),
            ("other stun", 0, "it makes strokes"),
        )
    facts = (f"Bo is unhurt. He takes {stun} stun, and then {real} real damage.",)
    question = f"How many {'strokes /' if strokes else 'crosses X'} are then on his total?"
    return Sum(facts, question, after.stun if strokes else after.real, tuple(WorkedFigure(*term) for term in terms))


def drain(rules: Ruleset, dice: Random) -> Sum:
    level = dice.randint(1, 6)
    force, power = dice.randint(1, spells.most_force(rules, level)), dice.randint(10, 17)
    scene = lane(rules, {"level": level, "stats": {"POW": power}}).truth
    chance, die = spells.save_chance(scene, ADA).total, rules.magic.drain[force - 1]
    roll = dice.choice([roll for roll in range(2, 100) if not rolls.is_critical(rules, roll, chance)] or [100])
    saved, face = rolls.succeeds(rules, roll, chance), dice.randint(min(die.highest, max(2, die.count)), die.highest)
    lost = spells.drain_after(rules, face, saved=saved, critical=rolls.is_critical(rules, roll, chance))
    stat, asked = spells.drained_stat(scene, ADA, force), dice.choice(("POW", "CON"))
    asked = stat if dice.random() < 0.6 else asked
    answer, safe = lost * (asked == stat), spells.safe_force(rules, level)
    left = f"she saves, which leaves {share(rules.magic.save_divisor)}, rounded down" if saved else "she fails to save"
    where = f"force {force} is {'safe, so it' if stat == 'POW' else 'not safe, so it'} drains {stat}"
    working = (
        WorkedFigure("chance to save", chance, f"POW x {rules.tests.stat_multiple}", added=False),
        WorkedFigure("drain", lost, left, added=False),
        WorkedFigure(
            "highest safe force",
            safe,
            f"{share(rules.magic.safe_divisor)} of her level, rounded up; {where}",
            added=False,
        ),
    )
    blunders = (
        Blunder(
            spells.drain_after(rules, face, saved=not saved, critical=False) * (asked == stat),
            "drain",
            f"With {roll:02} against {chance}, {left}.",
        ),
        Blunder(lost * (asked != stat), "highest safe force", f"At level {level}, {where}."),
    )
    facts = (
        f"Ada is a caster of level {level}, with POW {power}. She casts a spell at force {force}.",
        f"She rolls {roll:02} to save, and the {die} of drain rolls {face}.",
    )
    return Sum(facts, f"How much {asked} does she lose?", answer, working, blunders)
