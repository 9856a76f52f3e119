"""A situation for each program, played by an elite with it and without: `python -m tests.bench.programs [RUNS]`.

The decker has Software 59, and so cannot improvise what it lacks. Both runs of a pair have the same seeds.
"""

import sys
from typing import NamedTuple

from game.ai.bots import BOTS
from game.model.events import Did
from game.model.log import PLAYER
from game.rules.net import decks, tracing
from game.session.fight import Fight
from tests.kit import crew, events_of, foe, setup_of

APART = "......#....... ......#....... ......#......."
OWNER = foe("Owner", (13, 0), traits=["dummy"])


def node(name, links=(), ice=(), *device, **keys):
    return {"name": name, "links": links, "ice": ice, "device": device, **keys}


def ice(kind, level):
    return [{"kind": kind, "level": level}]


def files(work=1, level=3):
    return {"kind": "data", "name": "Files", "work": work, "level": level}


def stolen(fight):
    return fight.world.ended.reason == "objective"


def won(fight):
    return fight.world.ended.winner == "crew"


def unnoticed(fight):
    return stolen(fight) and fight.world.truth.alerts["foes"].level == "calm"


def untraced(fight):
    return stolen(fight) and not tracing.is_traced(fight.world.truth, 0)


def alarm_kept(fight):
    return stolen(fight) and not any(device.on for device in fight.world.truth.device.values())


def rich(fight):
    truth = fight.world.truth
    return stolen(fight) and any(part.worth and truth.side_of(who) == "crew" for who, part in truth.device.items())


class Situation(NamedTuple):
    loaded: str
    text: str
    good: object
    nodes: list
    seconds: int = 30
    others: tuple = (OWNER,)
    ground: str = APART
    intellect: int = 16


def gunfight(loaded):
    others = (
        crew("Cy", (6, 1), stats={"CON": 18, "SIZ": 18}, weapons=["SMG"], armour="Armoured coat"),
        foe("Bo", (20, 0), stats={"CON": 18, "SIZ": 18}, weapons=["SMG"], armour="Army kit", traits=["fearless"]),
    )
    ground = "..#..................... ..#..................... ..#....................."
    return Situation(loaded, "a friend is outgunned; the fight is won", won, [node("Gate")], 30, others, ground)


LINE = [node(f"N{index}", [f"N{index + 1}"]) for index in range(4)]
SITUATIONS = {
    "scan": Situation(
        "scan 1",
        "two ways, one with a watchdog; done unnoticed",
        unnoticed,
        [
            node("Gate", ["A", "B"]),
            node("A", ["Core"], ice("watchdog", 4)),
            node("B", ["Core"]),
            node("Core", (), (), files(2)),
        ],
    ),
    "ward": Situation(
        "ward 3",
        "a long copy among watchdogs; done in 20 s",
        stolen,
        [node("Gate", ["Core"]), node("Core", (), ice("watchdog", 3) * 3, files(4), level=4)],
        20,
        intellect=13,
    ),
    "spike": Situation(
        "spike 3", "a thick barrier; done in 5 s", stolen, [node("Core", (), ice("barrier", 5), files())], 5
    ),
    "freeze": Situation(
        "freeze 3", "files behind a barrier; done unnoticed", unnoticed, [node("Core", (), ice("barrier", 4), files())]
    ),
    "ghost": Situation(
        "ghost 2",
        "the only way is watched; done unnoticed",
        unnoticed,
        [node("Gate", ["Trunk"]), node("Trunk", ["Core"], trace=4), node("Core", (), (), files(2))],
    ),
    "skeleton key": Situation(
        "skeleton key 2", "files of level 6; done in 8 s", stolen, [node("Core", (), (), files(3, 6))], 8
    ),
    "lockdown": Situation(
        "lockdown 1",
        "a job that fills the trace; the alarm stays silent",
        alarm_kept,
        [node("Gate", ["Core"], (), {"kind": "alarm", "level": 1}), node("Core", (), (), files(8), trace=9)],
    ),
    "purge": Situation(
        "purge 1",
        "deadly ICE on the only way; done in 11 s",
        stolen,
        [node("Gate", ["Hall"]), node("Hall", ["Core"], ice("black", 6), level=6), node("Core", (), (), files(3))],
        11,
    ),
    "trace": Situation(
        "trace 3",
        "too little trace for the loot; done with the loot",
        rich,
        [node("Gate", ["Core"], (), {"kind": "paydata", "work": 2}, trace=6), node("Core", (), (), files(4))],
    ),
    "glitch": gunfight("glitch 2"),
    "static": gunfight("static 2"),
    "back door": Situation(
        "back door", "files four hops away; done in 6 s", stolen, [*LINE, node("N4", (), (), files(2))], 6
    ),
    "firewall bomb": Situation(
        "firewall bomb",
        "a barrier and two watchdogs; done untraced",
        untraced,
        [node("Core", (), ice("barrier", 3) + ice("watchdog", 3) * 2, files(2))],
    ),
    "panic button": Situation(
        "panic button",
        "a copy under deadly ICE; done in 20 s",
        stolen,
        [node("Core", (), ice("black", 5), files(3))],
        20,
    ),
}


class Counts(NamedTuple):
    """In how many runs it went well, and in how many the program was run."""

    good: int
    used: int


def play(name, runs, *, loaded):
    case = SITUATIONS[name]
    deck = {"level": 3, "one-shots" if name in decks.ONE_SHOTS else "programs": [case.loaded] * loaded}
    skills = {"software": 59, "pistol": 40}
    ada = crew(
        deck=deck,
        stats={"INT": case.intellect, "DEX": 15},
        skills=skills,
        items=["datajack"],
        weapons=["Pistol"],
        traits=["decker", "fearless"],
    )
    job = {} if case.good is won else {"objective": {"kind": "steal", "who": "Files"}}
    setup = setup_of(ada, *case.others, map=case.ground, node=case.nodes, seconds=case.seconds, **job)
    good = used = 0
    for seed in range(runs):
        fight = Fight.start(setup, seed, {"crew": PLAYER})
        while not fight.over:
            if fight.awaits_player:
                fight.play(BOTS["elite"](fight.world.view_of(fight.actor), fight.actor))
            else:
                fight.step()
        good += case.good(fight)
        used += any(isinstance(event, Did) and event.deed == "runs" for event in events_of(fight.steps))
    return Counts(good, used)


def main(runs, names):
    print(f"{f'{runs} runs':<16}{'used':>6}{'with':>6}{'without':>9}")
    for name in names or SITUATIONS:
        (good, used), (bare, _) = play(name, runs, loaded=True), play(name, runs, loaded=False)
        shares = f"{used / runs:>6.0%}{good / runs:>6.0%}{bare / runs:>9.0%}"
        print(f"{SITUATIONS[name].loaded:<16}{shares}  {SITUATIONS[name].text}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200, sys.argv[2:])
