"""Two crowded scenarios that between them use every system, with all their hand weapons described in place."""

from game.rules.magic.spells import SPELLS
from game.rules.net import decks
from tests.kit import crew, foe, scenario

KNIFE = {"name": "Knife", "skill": "melee", "size": "small", "tags": ["thrown", "stabbing"]}
RING = {"name": "Ring", "skill": "throw", "tags": ["returning"]}
WHIP = {"name": "Whip", "skill": "melee", "tags": ["whip", "reaching", "dangerous", "powered"]}
PISTOL = {"name": "Pistol", "skill": "pistol"}
SMG = {"type": "SMG"}
FRAG = {"name": "Frag", "skill": "throw", "damage": "d12", "tags": ["grenade", "explosive"], "count": 2}
SMOKE = {"name": "Smoke", "skill": "throw", "tags": ["grenade", "smoke"]}
FLASH = {"name": "Flash", "skill": "throw", "tags": ["grenade", "explosive", "stun", "dazing"]}
ROCKET = {"name": "Rocket", "skill": "heavy", "damage": "2d10", "tags": ["explosive", "single-load", "rocket"]}
DRONE = {"level": 3, "size": -1, "armour": 0, "width": 1, "length": 1, "seats": 0, "medium": "hover", "receiver": 3}


def aboard(unit, vehicle):
    return {key: value for key, value in unit.items() if key != "at"} | {"aboard": vehicle}


def motorway(**top):
    """Vehicles of every kind, heavy weapons and grenades."""
    rows = [
        *["." * 50] * 8,
        "....###+####..........==....oo....................",
        *["....#......#......................................"] * 3,
        "....########.............%%.......................",
        *["." * 50] * 9,
        *["~" * 50] * 6,
    ]
    arms = {"weapons": [SMG, FRAG, SMOKE, FLASH], "items": ["rotary reload"]}
    riders = {crew: ("Car", "Car", "Heli", "Sub", "Walker"), foe: ("Tank", "Tank", "Carrier", "Carrier", "Boat")}
    return scenario(
        *(
            aboard(side(f"{vehicle} hand {number}", **arms), vehicle)
            for side, vehicles in riders.items()
            for number, vehicle in enumerate(vehicles)
        ),
        crew("Gunner", (20, 15), weapon="Microgun", items=["rotary reload"]),
        crew("Rocketeer", (21, 16), weapon=ROCKET),
        foe("Walker-by", (29, 19), **arms),
        foe("Rats", (31, 14), swarm=10),
        map=" ".join(rows),
        vehicle=[
            {"name": "Car", "type": "sedan", "at": (2, 14), "speed": 12},
            {"name": "Heli", "type": "attack helicopter", "at": (2, 2), "aloft": True},
            {"name": "Sub", "type": "research submarine", "at": (2, 24)},
            {"name": "Walker", "type": "walker", "at": (14, 18)},
            {"name": "Tank", "type": "battle tank", "at": (45, 3), "heading": "w"},
            {"name": "Carrier", "type": "personnel carrier", "at": (45, 17), "heading": "w"},
            {"type": "sport motorcycle", "aboard": "Carrier", "side": "foes"},
            {"name": "Boat", "type": "speedboat", "at": (40, 25), "heading": "w"},
            {"type": "used car", "at": (17, 13)},
        ],
        **top,
    )


def arcology(**top):
    """The net with every device, drones, blades and spells."""
    rows = [*["." * 24] * 3, "....###+####............", *["....#......X...=........"] * 2, "....########............"]
    skills = {"software": 85, "pistol": 20, "sorcery": 70, "melee": 60, "throw": 60, "electronics": 70}
    tough, spells = {"skills": skills, "stats": {"CON": 25, "SIZ": 20, "INT": 16}}, list(SPELLS)
    deck = {"level": 10, "programs": [f"{name} 2" for name in decks.PROGRAMS][:10], "one-shots": list(decks.ONE_SHOTS)}
    devices = [
        {"kind": "door", "at": (11, 4), "panel": (12, 7)},
        {"kind": "camera", "at": (3, 8)},
        {"kind": "lights"},
        {"kind": "alarm"},
        {"kind": "turret", "unit": "Turret"},
        {"kind": "drone", "unit": "Wasp"},
    ]
    return scenario(
        crew("Decker", (1, 1), deck=deck, items=["datajack"], traits=["decker"], **tough),
        crew("Rigger", (1, 2), deck={"level": 2, "form": "controller"}, **tough),
        crew("Witch", (13, 8), weapons=[KNIFE, RING, WHIP], spells=spells, level=5, **tough),
        foe("Sysop", (22, 1), deck=deck, **tough),
        foe("Shaman", (14, 8), weapons=[WHIP, KNIFE], spells=spells, **tough),
        foe("Turret", (20, 5), weapon=PISTOL, hull=10, traits=["fixed"]),
        foe("Relief", (22, 8), arrives=2, deck=deck, on_alarm=True),
        foe("Rats", (14, 7), swarm=5),
        map=" ".join([*rows, *["." * 24] * 3]),
        dark=True,
        light={"at": (12, 8), "radius": 9},
        dead_zone={"area": (0, 8, 4, 9)},
        vehicle=[
            {"name": "Gnat", "at": (12, 9), "side": "crew", "weapon": PISTOL, **DRONE},
            {"name": "Wasp", "at": (15, 9), "side": "foes", "weapon": PISTOL, **DRONE},
        ],
        node=[
            {"name": "Gate", "level": 2, "links": ["Core"], "ice": "watchdog", "device": devices},
            {"name": "Core", "ice": ["barrier", {"kind": "black", "level": 5}], "device": {"kind": "data", "work": 2}},
        ],
        **top,
    )
