"""Drills in working out a chance."""

from random import Random

from game.explain.names import lowered
from game.explain.text import count
from game.model import term_keys
from game.model.base import replace
from game.model.chance import Chance
from game.model.components import STATS, Trigger
from game.model.orders import Fire, Hack
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import ordinal, times
from game.rules.core import fighters, pushing, rolls
from game.rules.gunfire import recoil, rotary, shooting, suppression
from game.rules.gunfire.shooting import Pose
from game.rules.melee import throwing
from game.rules.net import decking
from game.session.drills.problem import Blunder, Sum, WorkedFigure, figures
from game.session.drills.staging import ADA, BO, held, lane
from game.world import store

_GUNS = ("pistol", "rifle", "heavy")


def _chance(rules: Ruleset, facts: list[str], question: str, chance: Chance) -> Sum:
    return Sum(tuple(filter(None, facts)), question, chance.total, figures(rules, chance.terms))


def _shooter(dice: Random, weapon: str, strength: int = 11) -> tuple[int, dict[str, object]]:
    skill = dice.randint(45, 90)
    return skill, {"weapon": weapon, "skills": dict.fromkeys(_GUNS, skill), "stats": {"STR": strength}}


def stat_test(rules: Ruleset, dice: Random) -> Sum:
    stat, value, level, push = dice.choice(STATS), dice.randint(8, 17), dice.randint(1, 6), dice.random() < 0.5
    scene = lane(rules, {"stats": {stat: value}}).truth
    chance = pushing.raised(rules, fighters.stat_chance(scene, ADA, stat, rolls.level_term(rules, level)), push)
    facts = [f"Ada has {stat} {value}.", f"She tests it against level {level}.", "She pushes the test." * push]
    return _chance(rules, facts, "What is her chance?", chance)


def two_rolls(_: Ruleset, dice: Random) -> Sum:
    thrown, edge = tuple(dice.sample(range(1, 100), 2)), dice.choice((-1, 1))
    word, kept = "advantage" if edge > 0 else "disadvantage", rolls.kept(thrown, edge)
    note = f"low rolls succeed, so {word} keeps the {'lower' if edge > 0 else 'higher'}"
    return Sum(
        (f"Ada has {word} on a test.", f"Her two d100 show {thrown[0]:02} and {thrown[1]:02}."),
        "Which roll counts?",
        kept,
        (WorkedFigure("the roll kept", kept, note, added=False),),
        (Blunder(rolls.kept(thrown, -edge), "the roll kept", f"You kept the wrong one: {note}."),),
    )


def any_test(rules: Ruleset, dice: Random) -> Sum:
    return (two_rolls if dice.random() < 0.25 else stat_test)(rules, dice)


def skill_figure(_: Ruleset, dice: Random) -> Sum:
    skill = dice.choice([skill for skill, name in fighters.SKILLS.items() if name != "magic"])
    name, stats = fighters.SKILLS[skill], {stat: dice.randint(7, 17) for stat in STATS}
    category, training, drilled = fighters.CATEGORIES[name], 5 * dice.randint(1, 8), dice.choice((0, 2, 5, 20))
    (start, most), bonus = fighters.bonus_range(name, stats), fighters.category_bonus(name, stats, drilled)
    answer, low = fighters.skill_figure(skill, stats, training, drilled), min(stats[stat] for stat in category.stats)
    facts = (
        f"{skill.capitalize()} is in the {name} category, whose base is {category.base}.",
        "Ada has " + " and ".join(f"{stat} {stats[stat]}" for stat in category.stats) + ", its two stats.",
        f"She has {training} points of training in the skill"
        + f", and {drilled} in the category" * bool(drilled)
        + ".",
    )
    label, note = "category bonus", f"the higher stat, {start}, and what is trained, up to the sum of both, {most}"
    working = WorkedFigure("base", category.base), WorkedFigure(label, bonus, note), WorkedFigure("training", training)
    blunders = (
        Blunder(answer - bonus + start + drilled, label, f"The {label} stops at the sum of the stats, {most}."),
        Blunder(answer - bonus + most + drilled, label, f"The {label} starts at the higher stat, not at their sum."),
        Blunder(answer - bonus + low + drilled, label, f"The {label} starts at the higher stat, not the lower."),
    )
    return Sum(facts, f"What is her {skill} skill?", answer, working, blunders)


def shot(rules: Ruleset, dice: Random) -> Sum:
    skill, ada = _shooter(dice, dice.choice(("Pistol", "SMG", "Shotgun", "Revolver")))
    metres = dice.choice((2, 3, *range(6, 40, 2)))
    scene = lane(rules, ada, metres=metres).truth
    aim = dice.randint(0, shooting.most_aim(rules, held(scene))) * (dice.random() < 0.6)
    walked, push, doing = not aim and dice.random() < 0.6, dice.random() < 0.25, dice.choice(("stands", "ran", "down"))
    store.put(scene, ADA, Trigger(aim_at=BO, aim=aim))
    poses = Pose(scene.at(ADA), moved=walked), Pose(scene.at(BO), doing == "down", doing == "ran", doing == "ran")
    (chance,) = shooting.shot_chances(scene, ADA, Fire(BO, push=push), *poses)
    bo = {"stands": "stands", "ran": "ran in his last turn, and is", "down": "lies in the open"}[doing]
    facts = [
        f"Ada has skill {skill}, and her {lowered(held(scene).name)} has a range of {held(scene).range} m.",
        f"Bo {bo} {metres} m away.",
        "She walks, and then fires one shot." if walked else "She fires one shot.",
        f"She has aimed at him for {count(aim, 'second')}." * bool(aim),
        "She pushes it." * push,
    ]
    return _chance(rules, facts, "What is her chance to hit?", chance)


def kick(rules: Ruleset, dice: Random) -> Sum:
    name = dice.choice(("Holdout pistol", "Pistol", "Heavy revolver", "SMG", "Carbine", "Caseless rifle"))
    strength = dice.randint(8, 17)
    skill, ada = _shooter(dice, name, strength)
    scene = lane(rules, ada, metres=min(15, rules.shooting.point_blank + 5)).truth
    gun = held(scene)
    order = Fire(BO, "burst", gun.burst) if gun.burst else Fire(BO, "double")
    kicks, seconds = recoil.kicks(rules, gun, order.mode), dice.randint(1, 2 if gun.calibre == "heavy" else 4)
    built, control = seconds * sum(kicks), recoil.control_terms(scene, ADA, gun)
    store.put(scene, ADA, Trigger(recoil=built - sum(kicks)))
    chance, held_by = shooting.shot_chances(scene, ADA, order)[-1], sum(control.values())
    penalty, what = chance.terms.get(term_keys.RECOIL, 0), "burst" if gun.burst else "shot"
    shots, suppressor = (
        seconds * len(kicks),
        f", which has {'an' if gun.suppressor == 'advanced' else 'a'} {gun.suppressor} recoil suppressor",
    )
    facts = (
        f"Ada has skill {skill} and STR {strength}. Bo stands {scene.at(BO)[0]} m away, within her gun's range.",
        f"She has both hands on her {lowered(gun.name)}, of {gun.calibre} calibre{suppressor * bool(gun.suppressor)}.",
        f"She starts with no recoil, and fires {'a burst' if gun.burst else 'twice'} in every second.",
    )
    parts = ", ".join(f"STR {points}" if part == "STR" else f"{points} for {part}" for part, points in control.items())
    working = (
        WorkedFigure("recoil built up", built, f"{count(shots, what)} at {kicks[0]}, counting this one", added=False),
        WorkedFigure("control", held_by, parts, added=False),
        *figures(rules, {name: points for name, points in chance.terms.items() if name != term_keys.RECOIL}),
        WorkedFigure("recoil penalty", penalty, "the recoil that is over the control, if any is"),
    )

    def blunder(recoiled: int, controlled: int, label: str, words: str) -> Blunder:
        return Blunder(chance.total - penalty + min(0, controlled - recoiled), label, words)

    single, multiple = recoil.kick_of(rules, gun.calibre), times(rules.recoil.burst_multiple)
    blunders = (
        blunder(built - kicks[0], held_by, "recoil built up", f"A {what} adds its own recoil before it is rolled."),
        blunder(shots * single, held_by, "recoil built up", f"A burst adds {multiple} the recoil of a shot."),
        blunder(built, 0, "control", f"You left out her control, which is {held_by}."),
        *(
            blunder(built, held_by - more, "control", f"You left {part} out of her control.")
            for part, more in control.items()
        ),
    )
    question = f"What is the chance of her {ordinal(shots) if shots > 1 else 'first'} {what}?"
    return Sum(facts, question, chance.total, working, blunders)


def under_fire(rules: Ruleset, dice: Random) -> Sum:
    power, rounds, down = dice.randint(8, 17), dice.randint(3, 20), dice.random() < 0.3
    scene = lane(rules, {"weapon": "SMG"}, {"stats": {"POW": power}}).truth
    store.put(scene, BO, replace(scene.stance[BO], down=down))
    facts = [
        f"Bo has POW {power}, and is {'lying down' if down else 'on his feet'}.",
        f"A burst of {rounds} rounds comes at him, from a shooter whose recoil is within her control.",
    ]
    return _chance(rules, facts, "What is his chance to keep his Nerve?", suppression.nerve_chance(scene, BO, rounds))


def torque(rules: Ruleset, dice: Random) -> Sum:
    strength, harness = dice.randint(11, 18), dice.choice(("", "weapon harness", "robotic harness"))
    weapon = dice.choice(("Rotary carbine", "Microgun", "Minigun"))
    scene = lane(rules, {"weapon": weapon, "stats": {"STR": strength}, "items": [harness] * bool(harness)}).truth
    kind = held(scene).rotary
    facts = [
        f"Ada has STR {strength}, and has fired a {kind} rotary gun, of level {rotary.CLASSES[kind].unbraced}.",
        f"She wears a {harness}." if harness else "She has no harness.",
    ]
    chance, bare = rotary.torque_chance(scene, ADA), rolls.against(rules, rotary.CLASSES[kind].unbraced)
    problem = _chance(rules, facts, "What is her chance to hold it, and not be dazed?", chance)
    level, points = list(chance.terms.items())[1]
    unharnessed = Blunder(chance.total - points + bare, level, f"You left out the harness, which makes it {level}.")
    return problem._replace(blunders=(unharnessed,))


def ring(rules: Ruleset, dice: Random) -> Sum:
    chance, melee = dice.randint(35, 80), rules.melee
    last = max((roll for roll in range(1, 101) if throwing.returns(rules, chance, roll)), default=chance)
    note = f"({melee.return_base} - {chance}) / {melee.return_divisor}, rounded down"
    working = WorkedFigure("the chance", chance), WorkedFigure("the widest narrow miss", last - chance, note)
    facts = (f"Ada throws a razor ring, with a chance of {chance}.", "It comes back to her on a narrow miss.")
    return Sum(facts, "What is the highest roll on which it comes back?", last, working)


def hacking(rules: Ruleset, dice: Random) -> Sum:
    skill, wits, jack, push = dice.randint(45, 85), dice.randint(11, 17), dice.random() < 0.6, dice.random() < 0.3
    mine, theirs, their_jack, level = dice.randint(2, 6), dice.randint(1, 4), dice.random() < 0.5, dice.randint(1, 6)
    ada = {"deck": {"level": mine}, "skills": {"software": skill}, "stats": {"INT": wits}, "items": ["datajack"] * jack}
    scene = lane(rules, ada, {"deck": {"level": theirs}, "items": ["datajack"] * their_jack}).truth
    if dice.random() < 0.4:
        facts = [f"Ada has INT {wits}, and {'a' if jack else 'no'} datajack.", f"ICE of level {level} attacks her."]
        return _chance(rules, facts, "What is her chance to defend?", decking.defence_chance(scene, ADA, level))
    chance = decking.hack_chance(scene, ADA, Hack(scene.deck[BO].avatar, push))
    assert chance is not None
    facts = [
        f"Ada has Software {skill}, a deck of level {mine}, and {'a' if jack else 'no'} datajack.",
        f"She attacks Bo, a decker with a deck of level {theirs} and {'a' if their_jack else 'no'} datajack.",
        "She pushes the test." * push,
    ]
    return _chance(rules, facts, "What is her chance?", chance)
