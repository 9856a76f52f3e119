"""The figures that a lesson's text can name. Anyone may write one, so they are looked up, and no template is run."""

import re
from collections.abc import Iterator
from functools import cached_property

from game.content.entry import match, unknown
from game.model.components import Body, Identity
from game.model.geometry import METRE
from game.model.ruleset import flat, prose
from game.model.scene import Scene
from game.model.setup import Setup
from game.model.terrain import Cover
from game.rules.core import fighters, wounds
from game.rules.gunfire import recoil
from game.rules.magic import spells
from game.rules.space import movement
from game.rules.space.cover import SHIELDS
from game.world import store

_NAMED = re.compile(
    r"\{\{ *(?P<name>[^{}|*]+?) *(?:\* *(?P<times>[0-9]{1,3}|step) *)?(?:\| *(?P<words>[^{}]*?) *)?\}\}"
)
_IN_WORDS = {word.__name__: word for word in (prose.spelt, prose.times, prose.share, prose.every)}


def _of_unit(scene: Scene, who: int) -> Iterator[tuple[str, object]]:
    sheet, armour, weapon = scene.sheet[who], scene.kit[who].armour, scene.weapon(who)
    yield from (*sheet.stats.items(), *sheet.skills.items())
    yield "Move", f"{movement.move_of(scene.rules, sheet, armour) / METRE:g}"
    yield "Nerve", fighters.stat_chance(scene, who, "POW").total
    yield "STR modifier", fighters.damage_modifier(sheet.stats["STR"])
    yield "boxes", scene.body[who].total.boxes
    yield "safe force", spells.safe_force(scene.rules, sheet.level)
    if armour:
        yield "armour", armour.die
    if weapon:
        yield "control", recoil.control(scene, who, weapon)


class LessonFigures:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    @cached_property
    def _known(self) -> dict[str, object]:
        setup, scene = self._setup, Scene(self._setup)
        known: dict[str, object] = {"step": setup.rules.tests.step, **flat(setup.rules)}
        for cover in (Cover.LOW, Cover.HIGH):
            known[f"{cover.name.lower()} cover"] = sum(wounds.FACES[location] for location in SHIELDS[cover])
        for who, recruit in enumerate(setup.recruits):
            if recruit.has(Body):
                for part in recruit.parts:
                    store.put(scene, who, part)
                name = recruit.part(Identity).name
                known = {f"{name}.{figure}": value for figure, value in _of_unit(scene, who)} | known
        return known

    def _figure(self, named: re.Match[str]) -> str:
        """Braces round anything that is not shaped like a figure's name are the writer's own, and stay."""
        name, words = named["name"], named["words"]
        key = name if name in self._known else match(name, self._known)
        if key is None and "." not in name:
            return named[0]
        if key is None:
            raise ValueError(unknown("figure", name, self._known))
        value = self._known[key]
        if not (words or named["times"]):
            return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        if not isinstance(value, int):
            raise ValueError(f"{key} is not a whole number")
        if words and words not in _IN_WORDS:
            raise ValueError(unknown("wording", words, _IN_WORDS))
        value *= self._setup.rules.tests.step if named["times"] == "step" else int(named["times"] or 1)
        return _IN_WORDS[words](value) if words else str(value)

    def filled(self, text: str) -> str:
        """Raises ValueError, with the cause, for a figure that cannot be given."""
        return _NAMED.sub(self._figure, text)
