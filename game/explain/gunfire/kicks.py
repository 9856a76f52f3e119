"""A shooter's recoil through one second of fire."""

from typing import NamedTuple

from game.model.chance import Terms
from game.model.events import Fired
from game.model.scene import Scene, View
from game.rules.gunfire import recoil, shooting

_GUNFIRE = ("single", "double", "burst", "spray")


class Kicks(NamedTuple):
    before: int
    added: tuple[int, ...]
    """The recoil that each roll so far has added."""
    control: Terms

    @property
    def levels(self) -> list[int]:
        """The recoil before the first roll, and after each."""
        return [self.before + sum(self.added[:rolls]) for rolls in range(len(self.added) + 1)]

    @property
    def held(self) -> int:
        return sum(self.control.values())

    @property
    def words(self) -> str:
        if not any(self.added):
            return f"recoil still {self.before}, control {self.held}"
        return f"recoil {'→'.join(map(str, self.levels))}, control {self.held}"

    def again(self) -> "Kicks":
        """The same recoil, with the second shot of a double added."""
        return self._replace(added=self.added * 2)


def clearing(scene: Scene) -> str:
    """What follows the name of one whose recoil clears as this turn begins. A side is told only of its own."""
    who = scene.clock.actor
    if who is None or who not in scene.body or (isinstance(scene, View) and scene.side_of(who) != scene.side):
        return ""
    trigger = scene.trigger[who]
    clears = trigger.recoil and not trigger.fired
    return f" did not fire last turn, so recoil clears ({trigger.recoil}→0)" if clears else ""


def kicks_of(scene: Scene, shot: Fired) -> Kicks | None:
    """The recoil of a shot that is being fired, up to its first roll. It is None if there is no recoil."""
    who = shot.who
    weapon = scene.weapon(who) if shot.mode in _GUNFIRE and who in scene.stance else None
    if weapon is None or weapon.rotary or scene.vantage(who) not in scene.place:
        return None
    pose = shooting.firing_pose(scene, who)
    control = recoil.control_terms(scene, who, weapon, down=pose.down, moved=pose.moved)
    kicks = Kicks(scene.trigger[who].recoil, recoil.kicks(scene.rules, weapon, shot.mode)[:1], control)
    return kicks if kicks.levels[-1] else None
