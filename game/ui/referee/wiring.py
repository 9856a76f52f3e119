"""Editing the net: its nodes, ICE, devices and the deckers in it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from game.content.net import MOST_IN_A_NODE
from game.explain.text import sentence
from game.model.net import IceKind
from game.model.rulings import Amend
from game.model.scene import Scene
from game.session.enlisting import new_ice
from game.ui.referee.draft import EntityDraft
from game.ui.referee.tool import ToolHost
from game.ui.toolkit.forms import Field, Form, Number, turned
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.picker import Option, Picker

MOST_LEVEL, MOST_TRACE = 10, 99
_YES_OR_NO = {False: "no", True: "yes"}
_WHEN_ON = {"door": "locked", "lights": "lit", "alarm": "sounding"}


def _inside(scene: Scene, node: int) -> list[int]:
    return [who for table in (scene.ice, scene.device) for who, part in table.items() if part.node == node]


def _options(scene: Scene) -> Iterator[Option]:
    for node, part in scene.node.items():
        place = scene.identity[node].name
        yield Option(place, f"node, level {part.level}", node)
        for who in _inside(scene, node):
            ice = scene.ice.get(who)
            what = (
                f"{ice.kind} ICE{'' if ice.health else ', destroyed'}"
                if ice
                else f"{scene.device[who].kind}, held by {scene.side_of(who) or 'no one'}"
            )
            yield Option(f"  {scene.identity[who].name}", f"{what}, in {place}", who)
    for who, avatar in scene.avatar.items():
        if scene.fighting(avatar.decker):
            yield Option(scene.identity[who].name, f"decker, Intellect {avatar.intellect}, trace {avatar.trace}", who)


def net_picker(screen: ToolHost) -> Picker:
    def edit(option: Option) -> None:
        assert isinstance(option.value, int)
        screen.app.push_screen(NetForm(screen, option.value))

    return Picker("Edit the net", list(_options(screen.session.world.truth)), edit)


class NetDraft(EntityDraft):
    """Something in the net being edited, in a scene of its own."""

    def __init__(self, scene: Scene, who: int) -> None:
        super().__init__(scene, who)
        self._first = {field.label: field.value for field in self.fields()}

    def _figure(self, label: str, note: str, table: dict[int, Any], field: str, least: int, most: int) -> Number:
        return Number(label, note, getattr(table[self.who], field), least, most, self._setter(table, field))

    def _choice(self, label: str, note: str, table: dict[int, Any], field: str, choices: dict[Any, str]) -> Item:
        value, put = getattr(table[self.who], field), self._setter(table, field)
        return dial(label, note, choices.get(value, "no one"), lambda by: put(turned(list(choices), value, by)))

    def fields(self) -> list[Field]:
        scene, who = self.scene, self.who
        if who in scene.node:
            return [
                self._figure("level", "What a decker tests against to get in.", scene.node, "level", 1, MOST_LEVEL),
                self._choice("entry", "A decker can jack in here.", scene.node, "entry", _YES_OR_NO),
                self._figure("trace", "What entering it adds to a trace.", scene.node, "trace", 0, MOST_TRACE),
            ]
        if who in scene.ice:
            room = (
                node
                for node in scene.node
                if node == self._before.ice[who].node or len(_inside(self._before, node)) < MOST_IN_A_NODE
            )
            return [
                self._figure("level", "", scene.ice, "level", 1, MOST_LEVEL),
                self._figure("health", "At 0 it is destroyed.", scene.ice, "health", 0, 2 * MOST_LEVEL),
                self._choice("node", "", scene.ice, "node", {node: scene.identity[node].name for node in room}),
            ]
        if who in scene.avatar:
            return [
                self._figure("Intellect", "", scene.avatar, "intellect", 1, scene.avatar[who].most),
                self._figure("trace", "It is next looked at when it rises.", scene.avatar, "trace", 0, MOST_TRACE),
                self._figure("infection", "Black ICE's, by its level.", scene.avatar, "infection", 0, MOST_LEVEL),
            ]
        device, sides = scene.device[who], {side: side for side in scene.squads}
        fields: list[Field] = [
            self._figure("level", "What a decker tests against to take it.", scene.device, "level", 1, MOST_LEVEL),
            self._choice("held by", "Whoever holds data has copied it.", scene.identity, "side", sides),
        ]
        if device.nature.switch:
            fields.append(self._choice(_WHEN_ON.get(device.kind, "on"), "", scene.device, "on", _YES_OR_NO))
        return fields

    def ruling(self) -> Amend | None:
        changed = (field for field in self.fields() if field.value != self._first[field.label])
        text = ", ".join(f"{field.label} {self._first[field.label]} → {field.value}" for field in changed)
        return self._amendment(text)


class NetForm(Form):
    def __init__(self, screen: ToolHost, who: int) -> None:
        self._table, self.draft = screen, NetDraft(screen.session.world.truth, who)
        super().__init__(f"Edit {self.draft.scene.identity[who].name}", self._fields, keep=self._rule)

    def _fields(self, _: Form) -> list[Field]:
        scene, who = self.draft.scene, self.draft.who
        kinds = get_args(IceKind) if who in scene.node and len(_inside(scene, who)) < MOST_IN_A_NODE else ()
        return [
            *(field._replace(label=sentence(field.label)) for field in self.draft.fields()),
            *(Item(f"Add {kind} ICE", "It comes at the node's level.", partial(self._add, kind)) for kind in kinds),
        ]

    def _rule(self) -> None:
        if ruling := self.draft.ruling():
            self._table.rule(ruling)

    def _add(self, kind: IceKind) -> None:
        self.close()
        self._table.rule(new_ice(self._table.session.world, self.draft.who, kind))
