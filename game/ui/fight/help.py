"""How to play: a fight's keys, and the map's symbols."""

from functools import partial
from itertools import zip_longest

from game.explain.text import Row, Span, row
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.ui.teaching.book import show_rules
from game.ui.toolkit import keys, layout
from game.ui.toolkit.bindings import HOTKEYS
from game.ui.toolkit.dialogs import Reader
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import OVERVIEW_KEY, Action

_IN_SHORT = (
    "A turn is one second: run, or walk {{ movement.walk_divisor|share }} of that and then act. Roll d100 at or under "
    "the chance to hit. Cover takes most hits, but only from the side it faces: "
    "pin them with a burst, then go round. The panel lists what a fighter could do, and the risk that it is then hurt."
)
_SIGNS = (
    ("0%?", "accent", "the risk may be higher than this: the line under it says why"),
    ("0%!", "bad", "the risk is about to rise: an aim finds a gap, or smoke clears"),
    ("break", "text", "the chance that the enemy flees or surrenders"),
    ("panic", "text", "the chance that it loses a turn"),
)
_FIRST = ("fire", "confirm", "go", "next", "end turn")
"""The actions whose keys head the list."""
_LEGEND = (
    ("@", "friend bold", "whose turn it is"),
    ("R r", "text bold", "capital a friend, small an enemy"),
    ("?", "foe bold", "last seen or heard here"),
    ("× †", "dim", "out, dead"),
    ("7× ×7", "bad", "a friend, a foe dies in 7 s"),
    ("_ !", "text", "down (underlined), pinned"),
    ("* z", "text", "watching, unaware"),
    (": .", "accent", "a guard's cone, now and next"),
    ("1→ ☼", "foe bold", "a guard in 1 s; a lamp"),
    ("• ◦", "friend", "a walk away, a run away"),
    ("∟", "good bold", "a move there outflanks someone"),
    ("°", "bad", "a watch's arc, a burst's zone"),
    ("── ══", "foe bold", "an aim, a spinning gun"),
    ("»»", "foe bold", "a charge, next turn"),
    ("◎ !", "bad", "a cooked grenade's mark; blast"),
    ("0-9", "bad", "tens of % to be hurt"),
    ("*", "bad", "on the ground: a blast's reach"),
    ("· ˙", "dim", "in sight, in lamplight"),
    ("▄", "stone", "low cover: takes half of hits"),
    ("▓ ♣ ┄", "stone", "high cover: takes 3 in 4"),
    ("▫ ▒", "wood", "flimsy cover: breaks"),
    ("„ ≈", "wood", "rough: slow going"),
    ("+ ╳", "accent", "door, locked; [] >< when wide"),
    ("∙ ◆", "violet", "a plan's way, a waypoint"),
    ("◇ ◈ $", "good", "the objective, a prize, loot"),
    ("░░▶", "stone", "a vehicle, and its nose"),
    ("● ⌐", "accent", "a live grenade, a weapon"),
    ("Ŧ ◉ ▣", "violet", "turret, camera, panel"),
    ("░◉▶", "stone", "a vehicle with a gun"),
    ("◂ ▸ !", "foe bold", "beyond the edge; ! if a threat"),
    ("~ ≠", "violet", "jacked in, a dead zone"),
    ("▓ Ж †", "bad", "barrier, watchdog, black ICE"),
    (":", "foe bold", "a swarm"),
    ("¤ § ◙", "foe bold", "marksman, grenadier, shield"),
    ("≡ ‼ ¥", "foe bold", "gunner, rusher, leader"),
)


def _columns(entries: list[Row], width: int) -> list[Row]:
    half = width // 2
    pairs = zip_longest(entries[::2], entries[1::2], fillvalue=row())
    return [layout.spread(left, [], half) + layout.clip(right, half) for left, right in pairs]


def _uses(action: str) -> list[str]:
    return HOTKEYS[action].purpose.format(fire=keys.shown("fire")).splitlines()


def _key_rows() -> list[Row]:
    names = dict.fromkeys((*_FIRST, *(name for name, hotkey in HOTKEYS.items() if not hotkey.minor)))
    lines = [(keys.shown(name), use) for name in names for use in _uses(name)]
    lines.append((OVERVIEW_KEY, "overview of the whole map"))
    return [row(Span(f"{key:<6}", "accent bold"), use) for key, use in lines]


def purpose_of(action: str) -> str:
    """What an action's key is for, as a sentence."""
    text = "; ".join(_uses(action))
    return f"{text[:1].upper()}{text[1:]}."


def _help(rules: Ruleset, width: int) -> list[Row]:
    moving = (
        "Arrows, keypad or hjklyubn step; walk into an enemy to strike. Click a cell to go, an enemy to aim and "
        "again to fire, and a line of the log for its working. A click that would give a lasting order shows it "
        "first, and a second gives it. Right-click looks, or goes back. The mouse "
        "wheel moves the map, and with Ctrl moves it sideways. The camera keeps a fighter's target and dangers "
        "in view if they fit, and an arrow at the edge points to each enemy who does not. "
        "At the wheel, up and down are the throttle, left and right steer, and Enter drives."
    )
    planning = (
        f"{keys.shown('plan')}, or a click on one of the crew, draws its plan: click to add a waypoint, and use the "
        f"panel to say what is done there. {keys.shown('run clock')} runs the clock until there is news. Fighters who "
        f"wait for a go-code all go in one second, when {keys.shown('go-code')} gives it."
    )
    return [
        *layout.prose(filled(_IN_SHORT, rules), width),
        *(layout.clip(row(Span(f"{sign:<6}", tone), text), width) for sign, tone, text in _SIGNS),
        layout.heading("Keys", width),
        *layout.prose(moving, width),
        *_columns(_key_rows(), width),
        layout.heading("Plans", width),
        *layout.prose(planning, width),
        layout.heading("The map", width),
        *_columns([row(Span(f"{glyphs:<6}", tone), text) for glyphs, tone, text in _LEGEND], width),
    ]


def show_help(app: Host) -> None:
    rules = app.rules_in_force
    app.push_screen(
        Reader(
            "How to play",
            partial(_help, rules),
            Action("rules", "Rulebook", lambda: show_rules(app, rules), brief="rulebook"),
        )
    )
