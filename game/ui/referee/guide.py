"""The help of the referee's table."""

from functools import partial

from game.explain.text import Row, Span, row
from game.model.scene import Scene
from game.model.shell import command
from game.session.fight import Fight
from game.ui.fight.help import show_help
from game.ui.toolkit import keys, layout
from game.ui.toolkit.dialogs import Reader
from game.ui.toolkit.host import Host
from game.ui.toolkit.keys import Action

_SHOWING = (
    "To show recoil, fire a burst each second and watch the gauge and what the shot needs. To show suppression, "
    "press D, burst at someone, and type a high roll for their Nerve. Then undo it, and type a low one."
)
ONLY_DUMMIES = (
    "The last live target is out, and a dummy never falls. You can go on firing at it. "
    "{undo} undoes, P places a target, Q then e gives a debrief, and {quit} leaves."
)


def only_dummies_left(scene: Scene, side: str) -> bool:
    """Whether a side has put out some of its enemies, and all the rest are dummies."""
    left = scene.enemies(side)
    fallen = any(who in scene.body and scene.hostile(side, who) for who in scene.out)
    return fallen and bool(left) and all(scene.has(who, "dummy") for who in left)


def _following(fight: Fight, width: int) -> list[Row]:
    if fight.writer is None:
        return []
    words = command("replay", fight.writer.path.stem, "--follow", "--side", fight.header.player_side)
    return [
        *layout.prose("For the players, run this in another terminal:", width),
        *layout.prose(words, width, "accent"),
        [],
    ]


def _guide(fight: Fight, width: int) -> list[Row]:
    entries = {
        "D": "Dice: the game's, real d100s, or every die real. Type the face and Enter; 00 is 100. "
        "Enter alone leaves one die to the game, and Tab the rest of the step. + adds a modifier.",
        "E": "Edit: point at a unit, then Enter changes it, m moves it and x removes it. Esc plays on.",
        "P": "Place a fighter or vehicle from the catalogue. Tab picks its side.",
        "K": "Give a side to a bot, or take it back.",
        "Q": "More rulings: a free test, a modifier, the ground, the net, a squad, one side's dice, the end.",
        "U": "House rules: change any rule from here on.",
        "M": "The overview: the whole map at once.",
        "V": "Lift the fog. Under fog, the map is as the side to act knows it.",
        f"{keys.shown('undo')} X": "Undo and redo an order, an edit or a typed roll, with all that followed.",
        "[ ]": "The same, a step at a time, through the bots' orders too.",
        keys.shown("back"): "Pause the bots.",
    }
    rows = [layout.wrap(row(Span(f"{key:<5}", "accent bold"), text), width, 5) for key, text in entries.items()]
    return [
        *(line for lines in rows for line in lines),
        [],
        *_following(fight, width),
        *layout.prose(_SHOWING, width, "dim"),
    ]


def show_guide(app: Host, fight: Fight) -> None:
    orders = Action("orders", "How to play", lambda: show_help(app), brief="how to play", own_keys=("h",))
    app.push_screen(Reader("The referee's table", partial(_guide, fight), orders))
