"""Records the annotated fights in saves/: `uv run python docs/record_sample.py [NAME]...`.

Bots fight each scenario on several seeds. The fight kept is one that the first side wins, if any is; then the one
that bears out the most notes; then the one with the fewest steps. A note is pinned to the first turn in which the
event that it speaks of happens and nothing else gives it the lie. It is left out if there is no such turn, so it stays
true as the scenarios and bots change. A note names no key, since it is also read in a handout and on a web page.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from game.content.scenario import load
from game.model import events as e
from game.model import term_keys
from game.model.log import Step
from game.model.scene import Scene
from game.record.writer import SUFFIX, Writer
from game.session.fight import Fight
from game.world.apply import apply
from game.world.state import World

SAVES = Path(__file__).parent.parent / "saves"
SEEDS = {"gunfight": 60, "chase": 10, "net-run": 10, "horde": 10}
"""How many are tried. The gunfight has the most notes to bear out, and is the quickest to play."""
BOTS = {"gunfight": {"crew": "elite"}}
"""Only the elite throw smoke."""

Turn = Sequence[e.Event]
Cue = Callable[[Scene, e.Event, Turn], object]
"""Whether a note is true of an event. It is read once the turn is over, so it must fit all of that turn's events."""


def event(kind: type[e.Event], **fields: object) -> Cue:
    return lambda _, told, __: isinstance(told, kind) and all(getattr(told, key) == fields[key] for key in fields)


def deed(name: str) -> Cue:
    return event(e.Did, deed=name)


def term(name: str) -> Cue:
    return lambda _, told, __: isinstance(told, e.Rolled) and told.test == "attack" and told.chance.terms.get(name)


def _about(told: e.Event, turn: Turn) -> Iterator[e.Event]:
    return (other for other in turn if getattr(other, "who", None) == getattr(told, "who", None))


def _harms(told: e.Event) -> bool:
    return isinstance(told, e.Fell) or (isinstance(told, e.Damaged) and told.amount > 0)


def unhurt(cue: Cue) -> Cue:
    """Nothing in the turn harms the one whom the event is about."""
    return lambda scene, told, turn: cue(scene, told, turn) and not any(map(_harms, _about(told, turn)))


def also(cue: Cue, kind: type[e.Event]) -> Cue:
    """The turn has an event of this kind too, about the same one."""
    return lambda scene, told, turn: cue(scene, told, turn) and any(isinstance(one, kind) for one in _about(told, turn))


def _failed_nerve(told: e.Event, turn: Turn) -> list[e.Rolled]:
    return [one for one in _about(told, turn) if isinstance(one, e.Rolled) and one.test == "nerve" and not one.success]


def dives_under_fire(_: Scene, told: e.Event, turn: Turn) -> bool:
    burst = any(isinstance(one, e.Fired) and one.mode in ("burst", "spray") for one in turn)
    return isinstance(told, e.Did) and told.deed == "dives" and not told.stayed_down and burst


def breaks_at_a_loss(scene: Scene, told: e.Event, turn: Turn) -> object:
    shaken = (term_keys.SIDE_HALF_GONE in roll.chance.terms for roll in _failed_nerve(told, turn))
    return deed("breaks")(scene, told, turn) and any(shaken)


def critical_wound(_: Scene, told: e.Event, turn: Turn) -> object:
    wounds = (one for one in turn if isinstance(one, e.Damaged) and one.critical and one.amount)
    return (
        isinstance(told, e.Rolled)
        and told.test == "attack"
        and told.critical
        and any(one.by == told.who for one in wounds)
    )


def put_out(_: Scene, told: e.Event, __: Turn) -> bool:
    return isinstance(told, e.Fell) and told.fate in ("out", "dead")


def outflanked(_: Scene, told: e.Event, __: Turn) -> bool:
    return isinstance(told, e.Rolled) and told.test == "nerve" and term_keys.OUTFLANKED in told.chance.terms


def fires_from_a_seat(scene: Scene, told: e.Event, turn: Turn) -> object:
    return isinstance(told, e.Rolled) and told.who in scene.seat and term("on the move")(scene, told, turn)


def blast_hits(_: Scene, told: e.Event, turn: Turn) -> bool:
    return isinstance(told, e.Blasted) and any(isinstance(one, e.Damaged) for one in turn[turn.index(told) :])


def ice_bites(scene: Scene, told: e.Event, _: Turn) -> bool:
    return isinstance(told, e.Damaged) and told.by in scene.ice and told.amount > 0


def ice_breaks(scene: Scene, told: e.Event, _: Turn) -> bool:
    return isinstance(told, e.Did) and told.deed == "is destroyed" and told.who in scene.ice


def hull_stops_it(scene: Scene, told: e.Event, _: Turn) -> bool:
    return isinstance(told, e.Damaged) and told.who in scene.chassis and told.amount == 0


OPENING = event(e.Second, second=1)
ENDING = (
    event(e.Ended),
    "That ends it. In the game, you can take over at any moment and try to do better with the same dice.",
)

FIGHTS: dict[str, tuple[str, list[tuple[Cue, str]]]] = {
    "gunfight": (
        "crossfire",
        [
            (OPENING, "A gunfight: cover, aims, smoke and Nerve. Every turn is one second."),
            (
                unhurt(event(e.Shielded)),
                "A hit on {who}, but the cover takes it. Cover never changes the chance to hit: it stops the hits "
                "that land on what it shields.",
            ),
            (
                unhurt(dives_under_fire),
                "{who} fails Nerve under fire, and dives. A pinned fighter cannot shoot in its next turn, so a burst "
                "can pay even when it misses.",
            ),
            (
                term("recoil"),
                "Recoil is telling on {who}. It builds with each shot, and all beyond the shooter's control comes off"
                " the chance.",
            ),
            (
                also(event(e.Called, call="flank"), e.Moved),
                "{who} sets off round the side, because cover faces only one way.",
            ),
            (
                outflanked,
                "{who} is outflanked: an enemy has come round its cover. It tests Nerve, and a failure costs its next "
                "turn or breaks it.",
            ),
            (
                event(e.Fired, on_aim=True),
                "{who} was holding an aim, and fires as soon as {target} shows. The answers to an aim are to stay "
                "down, to have a friend smoke the line, or to spoil it.",
            ),
            (
                deed("smokes"),
                "Smoke billows as it lands. No one sees or shoots through it, so it cuts an aim or covers a crossing.",
            ),
            (
                event(e.Fired, on_watch=True),
                "{who} was on watch, and so fires in another's turn, as soon as {target} moves or rises in sight.",
            ),
            (
                critical_wound,
                "A critical from {who}: the weapon's highest damage, through any armour that is worn.",
            ),
            (
                put_out,
                "{who} is out of the fight. Each side knows only what its own fighters have seen and heard.",
            ),
            (breaks_at_a_loss, "{who} breaks. Once half a side is out, each further loss tests the Nerve of the rest."),
            ENDING,
        ],
    ),
    "chase": (
        "getaway",
        [
            (OPENING, "A car chase, on the same clock as a gunfight. A vehicle moves on its driver's turn."),
            (
                fires_from_a_seat,
                "{who} fires from a moving vehicle, and pays for it on the chance.",
            ),
            (
                unhurt(hull_stops_it),
                "{who} is hit, to no effect. A vehicle takes its Size, and three times its Armour, off every hit.",
            ),
            (
                deed("skids"),
                "{who} skids. A fast turn takes a Drive test, and on a failure the vehicle goes straight on.",
            ),
            (deed("ploughs"), "{who} goes through what is in its way. Flimsy things do not stop a car."),
            (deed("rams"), "{who} rams {target}. The faster they close, the harder it hits them, and everyone inside."),
            (deed("crashes"), "{who} crashes. The faster it was going, the more dice it costs."),
            (
                deed("burns"),
                "{who} is a wreck, and on fire. Anyone still inside burns each second, and it will soon explode.",
            ),
            (blast_hits, "An explosion. It attacks everyone near, whichever side they are on."),
            ENDING,
        ],
    ),
    "net-run": (
        "black-ice",
        [
            (OPENING, "A break-in that turns on the decker. The net and the building share one clock."),
            (deed("jacks in"), "{who} jacks in. The body stays behind, blind and helpless, for the others to guard."),
            (
                event(e.Rolled, test="hack"),
                "{who} tests Software. It is the same d100 as a shot, and the level of what is attacked sets the odds.",
            ),
            (deed("is taken"), "{who} changes hands. What is won in the net works on the map."),
            (ice_bites, "ICE bites {who}. Intellect is both a decker's hit points and the fuel for programs."),
            (ice_breaks, "{who} is broken, and troubles no one again."),
            (
                deed("go out"),
                "The lights go out. In the dark, sight is short and shots are poor, except for those with night sight.",
            ),
            (deed("trips a mark"), "{who} has left enough of a trace to stir the guards. Every try adds to it."),
            (deed("is cut off"), "The crew has cut the breaker by hand, and the decker's way to the data is safe."),
            (deed("is copied"), "{who} is what they came for. With it copied, they still have to get out."),
            ENDING,
        ],
    ),
    "horde": (
        "horde",
        [
            (OPENING, "A few guns against a horde, with too little ammunition."),
            (
                event(e.Fired, mode="spray"),
                "{who} sprays an area. The shooter makes no roll: those caught in it test Luck, so it pays against a "
                "crowd.",
            ),
            (
                event(e.Rolled, test="torque", success=False),
                "{who} fails to hold the rotary gun, and is dazed for a second. It tests STR in place of recoil.",
            ),
            (deed("reloading"), "{who} has to reload, and the horde does not wait."),
            (blast_hits, "An explosion attacks everyone near it at once: a crowd is what it is for."),
            (
                event(e.Fired, mode="charge"),
                "{who} charges {target}. A run that ends beside an enemy can end in a blow.",
            ),
            (
                event(e.Rolled, test="parry"),
                "{who} tries to parry. Each further defence in the same second is harder, which is how numbers tell.",
            ),
            ENDING,
        ],
    ),
}


def _turns(steps: Sequence[Step]) -> Iterator[Turn]:
    """For each step, all the events of the turn that it is part of."""
    start = 0
    for end, step in enumerate(steps, 1):
        if end == len(steps) or any(isinstance(told, e.Done) for told in step.events):
            yield from [[told for part in steps[start:end] for told in part.events]] * (end - start)
            start = end


def annotate(fight: Fight, cues: list[tuple[Cue, str]]) -> dict[int, str]:
    """Notes by their moments. A turn takes only one, and the last turn is kept for the last note."""
    world, notes, waiting, taken = World(fight.header.setup), {}, list(cues), set()
    scene = world.truth
    for played, (step, whole) in enumerate(zip(fight.steps, _turns(fight.steps), strict=True), 1):
        for told in step.events:
            apply(world, told)
            turn = scene.clock.second, scene.clock.turn, played == 1
            cue = next((cue for cue in waiting if cue[0](scene, told, whole)), None)
            if cue is ENDING or (cue and turn not in taken and played < len(fight.steps)):
                notes[played] = cue[1]
                for role in ("who", "target"):
                    if named := scene.identity.get(getattr(told, role, None)):
                        notes[played] = notes[played].replace(f"{{{role}}}", named.name)
                waiting.remove(cue)
                taken.add(turn)
    return notes


def record(name: str) -> None:
    scenario, cues = FIGHTS[name]
    setup, takes = load(scenario), []
    for seed in range(1, SEEDS[name] + 1):
        fight = Fight.start(setup, seed, BOTS.get(name, {}), None)
        fight.run()
        notes, won = annotate(fight, cues), fight.world.ended.winner == setup.sides[0]
        takes.append(((won, len(notes), -len(fight.steps)), fight, notes))
    (won, *_), fight, notes = max(takes, key=lambda take: take[0])
    path = SAVES / f"{name}{SUFFIX}"
    path.unlink(missing_ok=True)
    writer = Writer.create(path, fight.header)
    for played, step in enumerate(fight.steps, 1):
        writer.append(step)
        if played in notes:
            writer.note(played, notes[played])
    writer.close()
    print(
        f"{path.name}: seed {fight.header.seed}, {'won' if won else 'NOT WON'} in {fight.world.truth.clock.second} s, "
        f"{len(notes)} of {len(cues)} notes, {path.stat().st_size // 1000} kB"
    )


if __name__ == "__main__":
    for wanted in sys.argv[1:] or FIGHTS:
        record(wanted)
