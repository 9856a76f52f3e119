"""The words for vehicles: how its orders are offered, and how the log tells and explains them."""

from collections.abc import Iterator

from game.explain.chores import Chore, Offers, odds_of
from game.explain.names import bare
from game.explain.wording import Gloss, Phrase, TestWording, Wording
from game.model import orders as o
from game.model import term_keys
from game.model.events import Deed
from game.model.geometry import COMPASS, bearing
from game.model.scene import View
from game.rules.vehicles import driving, riding
from game.rules.vehicles.course import Barrier


def obstacle(view: View, barrier: Barrier) -> str:
    if barrier.other is not None:
        return view.identity[barrier.other].name
    return view.ground[barrier.at].name if barrier.at in view.ground else "the edge of the map"


def _aboard(view: View, who: int, vehicle: int) -> Iterator[Chore]:
    name = view.identity[vehicle].name
    if view.chassis[vehicle].medium in ("rotor", "submarine") and driving.driven_by(view, who) == vehicle:
        after, before = driving.lifted(view, vehicle), view.motion[vehicle].altitude
        verb = "take off" if after > 0 else "dive" if after else "land" if before > 0 else "surface"
        yield Chore(verb.capitalize(), o.Lift(), verb, rare=True)
    for carrier in sorted(view.chassis):
        if riding.check_stow(view, who, o.Stow(carrier)) is None:
            yield Chore(f"Drive aboard {view.identity[carrier].name}", o.Stow(carrier), "stow", rare=True)
    if who in view.link:
        return
    if riding.check_hotwire(view, who, None) is None:
        chance = riding.hotwire_chance(view, who)
        label = f"Hot-wire {name}: {view.rules.tasks.hotwire_seconds} s, {odds_of(view.rules, chance)}"
        yield Chore(label, o.Hotwire(), "hot-wire", chance, rare=True)
    if (small := riding.cargo(view, vehicle)) is not None:
        yield Chore(f"Launch {view.identity[small].name}", o.Launch(), "launch", rare=True)
    die = riding.bailing_die(view.rules, view.motion[vehicle].speed)
    burns = riding.is_in_flames(view, who)
    ways = {COMPASS[bearing(view.at(who), cell) // 2 * 2]: cell for cell in reversed(riding.exits(view, who))}
    for compass, cell in reversed(ways.items()):
        yield Chore(
            f"Bail out to the {compass}: {die} damage" if die else f"Get out to the {compass}",
            o.Alight(cell),
            "get out",
            rare=burns,
            urgent=burns,
        )
    yield from _seats(view, who, vehicle)


def _seats(view: View, who: int, vehicle: int) -> Iterator[Chore]:
    """The driver's seat, and the first of the others."""
    free, name = riding.free_seats(view, vehicle), view.identity[vehicle].name
    if 0 in free:
        yield Chore(f"Take the wheel of {name}", o.Board(vehicle, 0), "get in")
    if (others := [seat for seat in free if seat]) and (who not in view.seat or view.seat[who].number == 0):
        yield Chore(f"Ride in {name}", o.Board(vehicle, others[0]), "get in")


def _uses(view: View, who: int) -> Iterator[Chore]:
    if mount := view.mount(who):
        yield from _aboard(view, who, mount.vehicle)
        return
    for vehicle in sorted(view.chassis):
        if riding.within_reach(view, who, vehicle) and view.hull[vehicle].hp:
            yield from _seats(view, who, vehicle)


def _guns(view: View, who: int) -> Iterator[Chore]:
    if not (mount := view.mount(who)):
        return
    for gun in riding.free_guns(view, mount.vehicle):
        weapon = view.kit[mount.vehicle].weapons[gun]
        label = f"Work the {bare(weapon.name)} ({weapon.damage}{weapon.rating:+})"
        yield Chore(label, o.Man(gun), "guns", rare=True)
    if mount.gun is not None and who not in view.link:
        yield Chore("Back to your own weapon", o.Man(None), "guns", rare=True)


OFFERS: Offers = {"use": _uses, "switch": _guns}

TESTS = {
    "drive": TestWording(
        "Drive", Gloss("vehicles", "A driver tests to turn at speed, to hold the road after a hit, and to ram.")
    ),
    "hot-wire": TestWording(
        "Hot-wire", Gloss("vehicles", "Starting a vehicle without its keys is a test against its level.")
    ),
}

OCCASIONS = {
    ("drive", term_keys.RAMMING): TestWording(
        "Drive to ram", TESTS["drive"].note, "takes only half", "takes it in full"
    ),
    ("drive", term_keys.HOLDING_THE_ROAD): TestWording("Drive to hold the road", TESTS["drive"].note, "holds it"),
    ("drive", term_keys.TURNING_AT_SPEED): TestWording("Drive to turn at speed", TESTS["drive"].note, "makes it"),
}

TERMS = {
    "well aimed": "the rammer passed Drive, and takes half the dice",
    "holding the road": "the vehicle has just been hit hard",
    "ramming": "a success halves what the rammer takes",
    "turning at speed": "each m/s over the safe speed counts against it",
    "Might": "the stronger vehicle has the better of it",
    "rating": "the fixed part of a vehicle weapon's damage",
    "Size": "the firing vehicle's Size",
    "half the crash": "those inside take {{ crashes.rider_divisor|share }} of what the vehicle does",
}

DEEDS: dict[Deed, Phrase] = {
    "boards": Phrase("gets into {target}, {detail}"),
    "shifts": Phrase("changes seats in {target}, now {detail}"),
    "alights": Phrase("gets out of {target}"),
    "bails": Phrase("bails out of {target}", tone="accent", hurts=True),
    "hot-wiring": Phrase("starts to hot-wire {target} ({detail} s)"),
    "hot-wires": Phrase("has {target} running", tone="good"),
    "mans": Phrase("takes the {gear}", minor=True),
    "unmans": Phrase("leaves the vehicle's weapon", minor=True),
    "skids": Phrase("skids straight on", tone="accent"),
    "crashes": Phrase("crashes at {detail} m/s", tone="bad"),
    "rams": Phrase("rams {target}, closing at {detail} m/s", tone="bad"),
    "ploughs": Phrase("ploughs through {detail}", minor=True),
    "runs down": Phrase("runs down {target}", tone="bad"),
    "sidesteps": Phrase("gets out of the way of {target}"),
    "burns": Phrase("is wrecked, and on fire", tone="bad bold"),
    "is wrecked": Phrase("is wrecked", tone="bad bold"),
    "falls": Phrase("falls out of the sky", tone="bad bold"),
    "takes off": Phrase("takes off"),
    "lands": Phrase("lands"),
    "submerges": Phrase("dives"),
    "surfaces": Phrase("surfaces"),
    "launches": Phrase("launches {target}"),
    "stows": Phrase("brings {target} aboard"),
    "scans": Phrase("scans the ground"),
    "is scorched": Phrase("is caught in the flames", tone="bad", hurts=True),
    "is thrown about": Phrase("is thrown about in the crash", hurts=True),
    "finds": Phrase("finds {detail}", tone="accent"),
}

NOTES = {
    "vehicles": {
        "boards, shifts, alights": "Getting in, getting out or changing seats takes a second.",
        "bails": "Leaving a moving vehicle hurts, and more so the faster it goes.",
        "hot-wiring, hot-wires": "Without the keys, starting a vehicle takes time and a test against its level.",
        "mans, unmans": "Someone aboard can work one of the vehicle's weapons in place of their own.",
        "skids": "A failed Drive test carries the vehicle straight on.",
        "crashes, rams, is thrown about": "A collision does d{{ crashes.die_sides }} for each "
        "{{ crashes.speed_per_die }} m/s of closing speed; {{ crashes.rider_divisor|share }} to those inside.",
        "ploughs": "A vehicle goes through what is too weak to stop it.",
        "runs down, sidesteps": "Someone in a vehicle's way may Dodge, or takes the collision's dice.",
        "burns, is wrecked, is scorched": "At 0 a vehicle is a wreck. One that burns hurts those in it, then explodes.",
        "falls, takes off, lands": "A helicopter flies over walls and sees over cover. Wrecked, it falls.",
        "submerges, surfaces": "A submarine cannot fire from under the water.",
        "launches, stows": "A big vehicle can carry a small one in its bay.",
        "scans, finds": "A scan places every enemy in a wide square, even under a roof, and tells each one's level.",
    },
}

WORDING = Wording(offers=OFFERS, tests=TESTS, occasions=OCCASIONS, terms=TERMS, deeds=DEEDS, notes=NOTES)
