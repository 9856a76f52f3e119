"""The words for what every subject shares: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.analysis.attacks import is_to_live
from game.explain.chores import Chore, Offers, odds_of
from game.explain.names import bare
from game.explain.text import metres
from game.explain.wording import Gloss, Phrase, TestWording, Wording
from game.model import orders as o
from game.model import term_keys
from game.model.events import Deed
from game.model.geometry import COMPASS, neighbours, touching
from game.model.rulings import FREE_TEST, SECRET_TEST
from game.model.scene import View
from game.rules.core import fallen, knacks, perks, tasks, wounds
from game.rules.gunfire.shooting import check_target
from game.rules.space import movement
from game.rules.vehicles.riding import is_in_flames


def rescues(view: View, who: int) -> Iterator[Chore]:
    """For the fallen, and for whoever a stim would help. An enemy's are pointed out only if it is wanted alive."""
    near = [
        other for other in view.body if other in view.place and (other in view.out or "stim" in view.kit[who].items)
    ]
    for other in sorted(near, key=lambda other: (not fallen.seconds_left(view, other), other)):
        name = view.identity[other].name
        matters = view.side_of(other) not in view.foes[view.side] or is_to_live(view, other)
        if fallen.check_staunch(view, who, o.Staunch(other)) is None:
            chance = fallen.staunch_chance(view, who)
            label = f"Staunch {name}: {odds_of(view.rules, chance)}"
            yield Chore(label, o.Staunch(other), "staunch", chance, rare=matters)
        if fallen.check_drag(view, who, o.Drag(other)) is None:
            move = movement.full_move(view, who) * fallen.pace(view, who, other) // 100
            if fallen.walks(view, other):
                yield Chore(f"Lead {name} by the arm", o.Drag(other), "lead", rare=True)
            elif is_in_flames(view, other):
                yield Chore(f"Pull {name} out of the fire", o.Drag(other), "pull out", rare=True, urgent=True)
            else:
                yield Chore(f"Drag {name}: Move {metres(round(move, -1))}", o.Drag(other), "drag", rare=matters)
        if fallen.check_stim(view, who, o.Stim(other)) is None:
            price = f"-{view.rules.fallen.stim_drain} DEX and POW"
            yield Chore(f"Stim {name}: back in the fight, at {price}", o.Stim(other), "stim", risky=True, rare=True)
    if hold := view.dragging.get(who):
        yield Chore(f"Let go of {view.identity[hold.who].name}", o.Release(), "let go", rare=True)


def _locks(view: View, who: int) -> Iterator[Chore]:
    for compass, cell in zip(COMPASS, neighbours(view.at(who)), strict=True):
        if view.ground[cell].locked:
            pick, force = tasks.pick_chance(view, who), tasks.force_chance(view, who)
            label = f"Pick the lock to the {compass}: {tasks.pick_seconds(view, who)} s, {odds_of(view.rules, pick)}"
            yield Chore(label, o.Pick(cell), "lock", pick)
            label = f"Force the door to the {compass}: loud, {odds_of(view.rules, force)}"
            yield Chore(label, o.Force(cell), "lock", force)


def _patients(view: View, who: int) -> Iterator[Chore]:
    """First aid takes several turns, so it is asked about while an enemy is known of."""
    here, in_danger = view.at(who), bool(view.contacts or view.enemies(view.side))
    for other in view.body:
        near = other in view.place and view.side_of(other) == view.side and touching(here, view.at(other))
        if (
            near
            and (location := wounds.worst_untreated(view.body[other]))
            and tasks.check_aid(view, who, o.Aid(other)) is None
        ):
            chance = tasks.aid_chance(view, who)
            odds = odds_of(view.rules, chance)
            label = f"First aid on {view.identity[other].name}'s {location}: {tasks.aid_seconds(view, who)} s, {odds}"
            yield Chore(label, o.Aid(other), "aid", chance, risky=in_danger, last=True)


def _uses(view: View, who: int) -> Iterator[Chore]:
    if who not in view.link:
        yield from rescues(view, who)
        yield from _patients(view, who)
    if not view.mount(who):
        yield from _locks(view, who)


def _spare_weapons(view: View, who: int) -> Iterator[Chore]:
    for index, weapon in enumerate(view.kit[who].weapons if who not in view.link else ()):
        if tasks.check_ready(view, who, o.Ready(index)) is None:
            yield Chore(f"Take up the {bare(weapon.name)} ({weapon.damage})", o.Ready(index), last=True)


def _perks(view: View, who: int) -> Iterator[Chore]:
    if view.knows(who, "second wind"):
        label = f"Second wind: clear {perks.WIND} boxes and any pin or daze, and still act"
        yield Chore(label, o.SecondWind(), "second wind", rare=True)
    if view.knows(who, "steady voice"):
        names = ", ".join(view.identity[friend].name for friend in knacks.heartened(view, who))
        yield Chore(f"Steady voice: free {names or 'friends'} of a pin or daze", o.Hearten(), "steady them", rare=True)
    for enemy in view.enemies(view.side) if view.knows(who, "spotter") else ():
        if check_target(view, who, enemy) is None:
            label = f"Point out {view.identity[enemy].name}: friends attack at +{2 * view.rules.tests.step}"
            yield Chore(label, o.PointOut(enemy), "point out")


OFFERS: Offers = {"use": _uses, "switch": _spare_weapons, "perk": _perks}

TESTS = {
    FREE_TEST: TestWording("Free test", Gloss("tests", "The referee called for it, and says what follows from it.")),
    SECRET_TEST: TestWording("Secret test", Gloss("tests", "The referee called for it, and no side learns of it.")),
    "nerve": TestWording(
        "Nerve",
        Gloss("suppression", "Everyone on or beside the line of a burst or spray tests Nerve, or dives, pinned."),
        "holds",
    ),
    "first aid": TestWording(
        "First aid",
        Gloss("wounds", "After the work is done, a success clears {{ tasks.aid_die }} boxes from the worst wound."),
    ),
    "larceny": TestWording(
        "Larceny", Gloss("second", "Picking a lock or cracking a safe takes whole turns, and then one roll.")
    ),
    "force": TestWording(
        "STR", Gloss("second", "Forcing a door is one action, a test of STR, and loud."), "it gives", "it holds"
    ),
}

OCCASIONS = {
    ("nerve", term_keys.LEADER_LOST): TestWording(
        "Nerve at the leader's loss",
        Gloss("roles", "When a leader is put out, each of the rest tests Nerve at once, or breaks."),
        "holds",
    ),
    ("nerve", term_keys.SIDE_HALF_GONE): TestWording(
        "Nerve at the side's losses",
        Gloss(
            "morale",
            "With {{ morale.shaken_percent|percent }} of its side gone, a fighter tests Nerve at each loss, or breaks.",
        ),
        "holds",
    ),
    ("first aid", term_keys.STAUNCHING): TestWording(
        "First aid to staunch", Gloss("wounds", "One action, and a success stops the bleeding. It can be tried again.")
    ),
}

TERMS = {
    **{str(perk): f"a perk: the fighter {text}" for perk, text in perks.PERKS.items()},
    **{str(quirk): f"a quirk: {bearing.text}" for quirk, bearing in perks.QUIRKS.items()},
    "bond": "a close friend is near",
    "avenging": "a close friend has fallen",
    "skill": "the figure on the fighter's sheet",
    "nerve": "POW x {{ tests.stat_multiple }}",
    "luck": "POW x {{ tests.stat_multiple }}",
    "dazed": "a step off every test while it lasts",
    "one-handed": "an arm is out of action",
    "leader near": "a leader within {{ roles.leader_range }} m steadies its friends",
    "leader lost": "the loss of a leader is easier to bear while the side is not yet half gone",
    "target down": "one lying flat is harder to shoot, and easier to strike",
    "further losses": "{{ morale.further_loss }} for each loss since the side was shaken",
    "side half gone": "the reason for the test",
    "staunching": "stopping blood is easier than mending a wound",
    "medkit": "the right tools",
    "lockpicks": "the right tools",
    "lock": "the lock's level",
    "door": "the door's level",
    "pushed": "extra effort, paid for in stun, or in the net in Intellect",
    "target unaware": "it does not see the attack coming",
    "unpowered armour": "dead weight on every limb",
    "stabbing": "a point bites deeper on a low roll, and less on a high one",
    "slashing": "an edge does more to flesh or light armour, less to heavy",
    "crushing": "a blunt hit does less to flesh or light armour",
    "crushed through": "a blunt hit gets {{ damage.crushing|counted('point') }} through heavy armour",
    "die-hard": "no attack kills a die-hard who is still in the fight",
    "limb can take no more": "a limb takes {{ wounds.limb_multiple|times }} its boxes at most",
    "lost on the swarm": "a hit kills one member, unless its spare damage carries on",
    "Size and Armour": "a machine sheds its Size, and {{ damage.per_hull_armour|times }} its Armour",
    "proof against small arms": "no blade, pistol or rifle harms such armour",
    "a machine takes no stun": "it has nothing to knock out",
}

DEEDS: dict[Deed, Phrase] = {
    "arrives": Phrase("joins the fight", tone="accent"),
    "reloading": Phrase("starts to reload", minor=True),
    "reloads": Phrase("reloads"),
    "readies": Phrase("takes up the {gear}"),
    "picking": Phrase("sets to work on a lock ({detail} s)"),
    "unlocks": Phrase("has the lock open"),
    "forces": Phrase("breaks the door open"),
    "aiding": Phrase("starts first aid on {target} ({detail} s)"),
    "bleeds": Phrase("is bleeding, with {detail} s to live", tone="bad"),
    "bleeds out": Phrase("has lost too much blood", tone="bad"),
    "staunches": Phrase("stops the bleeding of {target}", tone="good"),
    "takes hold": Phrase("takes hold of {target}"),
    "lets go": Phrase("lets go of {target}"),
    "loads": Phrase("pulls {target} aboard"),
    "carries off": Phrase("carries {target} to safety", tone="good"),
    "stims": Phrase("gives {target} a stim, which drains {detail} DEX and POW", tone="good"),
    "revives": Phrase("comes round", tone="good"),
    "breaks": Phrase("breaks and runs", tone="accent"),
    "stunned": Phrase("loses the turn"),
    "crawls": Phrase("falls, and can only crawl", tone="bad"),
    "one-handed": Phrase("loses the use of an arm", tone="bad"),
    "heartens": Phrase("steadies {target} with a word", tone="good"),
    "points out": Phrase("points out {target}", tone="accent"),
    "finds a second wind": Phrase("finds a second wind", tone="good"),
    "acts again": Phrase("acts again: {detail}", tone="accent"),
    "calls the flank": Phrase("sends {target} round the flank", tone="accent"),
    "is missed": Phrase("was their leader: the rest are shaken", tone="accent"),
    "is dazed": Phrase("is dazed", tone="accent"),
    "fumbles": Phrase("is struck by their own {gear}", tone="bad", hurts=True),
    "resets": Phrase("resets the {gear}"),
    "must reset": Phrase("must reset the {gear}", tone="accent"),
    "pushes": Phrase("pushes, and takes {detail} stun", tone="accent"),
    "loses power": Phrase("loses power to their armour ({detail} s)", tone="bad"),
}

NOTES = {
    "tests": {"pushes": "A push adds to a roll or to a blow's damage. Its stun never puts the pusher out."},
    "second": {
        "reloading, reloads": "Reloading takes whole turns, in which the fighter cannot move.",
        "readies": "Changing weapon is the turn's one action.",
        "picking, unlocks": "Picking a lock takes whole turns, and then a Larceny test.",
        "forces": "A STR test breaks a locked door, loudly.",
        "stunned": "One who is stunned, entangled or in a panic loses its turn.",
        "is dazed": "A dazed fighter is at -{{ step }} on every test.",
    },
    "morale": {
        "breaks": "With "
        "{{ morale.shaken_percent|percent }} of its side gone or crawling, a fighter who fails Nerve runs or gives up."
    },
    "perks": {
        "heartens": "A steady voice frees the friends in earshot of a pin or a daze.",
        "points out": "Until the spotter's next turn, its friends attack that enemy at +{{ 2 * step }}.",
        "finds a second wind": "It comes once in a fight, and does not end the turn.",
        "acts again": "Perks give at most one extra action in a turn.",
    },
    "roles": {
        "calls the flank": "Those within {{ roles.leader_range }} m of a leader go round the flank when it calls.",
        "is missed": "When a leader is put out, each of the rest tests Nerve at once, or breaks.",
    },
    "objectives": {"arrives": "Reinforcements come on at the start of their second."},
    "wounds": {
        "aiding, revives": "First aid takes whole turns. One whose wounds no longer put it out comes round.",
        "bleeds, bleeds out, staunches": "One who is put out by real wounds dies when its clock runs out, unless "
        "someone beside it staunches the wound. Worse wounds leave less time.",
        "takes hold, lets go, loads, carries off": "A fallen friend can be dragged, more slowly the greater its SIZ "
        "against the bearer's STR. It comes along into a vehicle, or off the map.",
        "stims": "A stim ends a pin or a daze, and clears just enough boxes to bring round one who is out.",
        "crawls": "With a leg or the abdomen full, a fighter can only crawl.",
        "one-handed": "With an arm full, a fighter has one hand, and attacks at -{{ step }}.",
    },
    "gear": {
        "loses power": "A shock or a fumbled attack stops powered armour, which is dead weight until it restarts.",
        "fumbles": "A dangerous weapon hits its wielder on a fumble.",
        "resets, must reset": "A weapon that has stalled or is spent takes an action to make ready.",
    },
}

WORDING = Wording(offers=OFFERS, tests=TESTS, occasions=OCCASIONS, terms=TERMS, deeds=DEEDS, notes=NOTES)
