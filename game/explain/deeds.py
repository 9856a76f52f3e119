"""The words for a deed, with its cause where the same deed has several."""

from game.explain import subjects
from game.explain.knowledge import knows, witnesses
from game.explain.text import Line
from game.model import events as e
from game.model import term_keys
from game.model.scene import Scene

_TURN_LOST = {
    "panics": "is still in a panic, and loses the turn",
    "bolts": "is still in a panic, and loses the turn",
    "is entangled": "is still entangled, and loses the turn",
    "reels": "is stunned, and loses the turn",
}
"""The words for a lost turn, keyed by the deed that caused it."""


class Doings:
    """What has been seen to lead up to a deed. Call `note` with each event just after that is applied."""

    def __init__(self) -> None:
        self._upsets: dict[int, str] = {}
        """The deed that will cost each its next turn."""
        self._shots: dict[int, e.Fired] = {}
        """The latest attack of each in this turn."""
        self._trying: set[str] = set()
        """The sides that were seen to roll in this turn."""

    def copy(self) -> "Doings":
        twin = Doings()
        vars(twin).update({name: kept.copy() for name, kept in vars(self).items()})
        return twin

    def note(self, scene: Scene, event: e.Event) -> None:
        match event:
            case e.Turn() | e.Done() | e.Second():
                self._shots, self._trying = {}, set()
            case e.Fired():
                self._shots[event.who] = event
            case e.Rolled() if knows(scene, event.who) and witnesses(scene, event):
                self._trying.add(scene.side_of(event.who))

    def seen_as(self, scene: Scene, who: int | None) -> int | None:
        """What was seen to act: the fighter itself, or else the drone from which it has just fired. None if neither."""
        drone = self._shots[who].through if who in self._shots and who is not None else None
        return who if knows(scene, who) else drone if knows(scene, drone) else None

    def is_glitch(self, deed: e.Did) -> bool:
        """Only the program jams a gun that is not being fired."""
        return deed.deed == "jams" and deed.who not in self._shots

    def words(self, scene: Scene, deed: e.Did, before: Line | None) -> str:
        """`before` is the line of the test that led to the deed, if there is one."""
        text = subjects.words_of(scene, deed)
        if deed.deed == "stunned":
            return _TURN_LOST.get(self._upsets.pop(deed.who, ""), text)
        if deed.deed in _TURN_LOST:
            self._upsets[deed.who] = deed.deed
        if self.is_glitch(deed):
            return f"{text}, from a decker's Glitch"
        if deed.deed == "is taken" and deed.detail not in self._trying:
            how = "hijacked it" if deed.who in scene.chassis else "took it, in the net or at a panel"
            return f"{text}: someone unseen {how}"
        tests = [event for event in before.events if isinstance(event, e.Rolled)] if before else []
        outflanked = any(term_keys.OUTFLANKED in test.chance.terms for test in tests)
        return text.replace("{startled}", "outflanked" if outflanked else "rushed")
