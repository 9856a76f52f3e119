"""The referee's changes to one entity, which are tried on a copy of the scene until they become a ruling."""

from collections.abc import Callable
from typing import Any

from game.model.base import replace
from game.model.components import Component
from game.model.rulings import Amend
from game.model.scene import Scene
from game.world import store


class EntityDraft:
    def __init__(self, scene: Scene, who: int) -> None:
        self._before, self.scene, self.who = scene, store.clone(scene), who

    def _put(self, part: Component) -> None:
        store.put(self.scene, self.who, part)

    def _setter(self, table: dict[int, Any], field: str) -> Callable[[object], None]:
        """A function that sets one field of the entity's component in this table of the scene."""
        return lambda value: self._put(replace(table[self.who], **{field: value}))

    def _amendment(self, text: str) -> Amend | None:
        """A ruling that holds every changed component, or None if nothing has changed."""
        before = store.components(self._before, self.who)
        parts: list[Any] = [part for part in store.components(self.scene, self.who) if part not in before]
        return Amend(self.who, tuple(parts), text) if parts else None
