"""Whether the signs that a lesson waits for have been seen."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import NamedTuple

from game.content.entry import match
from game.content.lessons import LessonSign
from game.explain.terms import label
from game.model import events as e
from game.model.chance import Terms
from game.model.orders import AnyOrder
from game.model.scene import Scene
from game.rules.net import decking
from game.rules.space.cover import shelter_against


class Exchange(NamedTuple):
    """One order of the player's, and all that follows until the next is needed."""

    who: int
    order: AnyOrder
    events: Sequence[e.Event]


def _is(scene: Scene, who: int, state: str) -> bool:
    if state == "moving":
        vehicle = scene.seat[who].vehicle if who in scene.seat else who
        return vehicle in scene.motion and scene.motion[vehicle].speed != 0
    if who in scene.hull and state in ("out", "hurt"):
        return scene.hull[who].hp < (1 if state == "out" else scene.hull[who].most)
    if who not in scene.body or not scene.fighting(who):
        return state in ("out", "hurt") and who in scene.out
    if state == "covered":
        return all(shelter_against(scene, who, enemy) for enemy in scene.enemies(scene.side_of(who)))
    return {
        "down": scene.stance[who].down,
        "hurt": scene.body[who].total.marked > 0,
        "pinned": scene.nerves[who].pinned,
        "running": scene.stance[who].ran,
        "carrying": any(holding.by == who for holding in scene.holdings),
        "online": decking.node_of(scene, who) is not None,
        "infected": any(avatar.decker == who and avatar.infection for avatar in scene.avatar.values()),
    }.get(state, False)


def _termed(sign: LessonSign, terms: Terms, *edges: str) -> bool:
    """A term goes by its own name, or by the one that the log gives it."""
    return not sign.term or match(sign.term, (*terms, *starmap(label, terms.items()), *edges)) is not None


def _takes(sign: LessonSign, hit: e.Damaged) -> bool:
    kinds = {"hit": True, "armour": hit.armour_die, "wound": hit.amount, "stun": hit.stun and hit.amount}
    return bool(kinds.get(sign.word, sign.word == hit.location)) and _termed(sign, hit.bonus | hit.other)


def _shows(sign: LessonSign, event: e.Event, selves: tuple[int, ...]) -> bool:
    match sign.kind, event:
        case "fires", e.Fired() if event.who in selves:
            return sign.word == ("watch" if event.on_watch else "aim" if event.on_aim else event.mode)
        case "rolls", e.Rolled() if event.who in selves:
            termed = _termed(sign, event.chance.terms, *event.chance.advantage, *event.chance.disadvantage)
            return event.test == sign.word and termed and sign.passed in (None, event.success)
        case "does", e.Did() if event.who in selves:
            return event.deed == sign.word
        case "takes", e.Shielded() if event.who in selves:
            return sign.word in ("hit", "cover") and not sign.term
        case "takes", e.Damaged() if event.who in selves:
            return _takes(sign, event)
    return False


def _events(sign: LessonSign, scene: Scene, exchange: Exchange) -> list[e.Event]:
    """A decker's name stands for its mind too."""
    selves = (sign.who, scene.deck[sign.who].avatar) if sign.who in scene.deck else (sign.who,)
    return [event for event in exchange.events if _shows(sign, event, selves)]


def _holds(sign: LessonSign, scene: Scene, exchange: Exchange) -> bool:
    if sign.area:
        return sign.who in scene.place and scene.at(sign.who) in sign.area
    if sign.kind == "is":
        return _is(scene, sign.who, sign.word)
    if sign.kind == "order":
        return exchange.who == sign.who and type(exchange.order).__name__.lower() == sign.word
    return bool(_events(sign, scene, exchange))


def seen(signs: Iterable[LessonSign], scene: Scene, exchange: Exchange) -> bool:
    return all(_holds(sign, scene, exchange) == sign.wanted for sign in signs)


def evidence(signs: Iterable[LessonSign], scene: Scene, exchange: Exchange) -> e.Event | None:
    """The first event that one of the signs points to."""
    return next((event for sign in signs if sign.wanted for event in _events(sign, scene, exchange)), None)
