"""What each program does, once it has got through."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine import devices, ice, links, netsight, perception
from game.engine.table import Table
from game.engine.upsets import daze
from game.model import orders as o
from game.model.geometry import ceil_div, within
from game.rules import decking


class Running:
    """Each of `decks.PROGRAMS` and `decks.ONE_SHOTS` is the method of its name."""

    def __init__(self, table: Table, who: int, order: o.Run) -> None:
        self.table, self.scene, self.who, self.order = table, table.scene, who, order
        self.mind, self.avatar = decking.avatar_id(table.scene, who), decking.avatar_of(table.scene, who)
        self.tier, self.side = decking.tier_of(table.scene, who, order), table.scene.side_of(who)
        self.target = who if order.target is None else order.target
        self.until = table.scene.clock.second + self.tier + 1
        assert self.avatar.node is not None
        self.node = self.avatar.node

    def take_effect(self) -> None:
        effect: Callable[[], None] = getattr(self, self.order.program.replace(" ", "_"))
        effect()

    def scan(self) -> None:
        near = (node for node, hops in decking.hops_from(self.scene, self.node).items() if hops <= self.tier + 1)
        netsight.reveal(self.table, self.table.world.views[self.side], near)
        netsight.survey(self.table)

    def ward(self) -> None:
        self.table.amend(
            self.mind,
            self.scene.avatar,
            ward=max(self.avatar.ward, ceil_div(self.tier, self.scene.rules.net.tiers_per_ward)),
        )

    def spike(self) -> None:
        bonus = decking.attack_bonus(self.scene, self.who, self.order)
        ice.zap(self.table, self.mind, self.target, self.scene.rules.net.attack, bonus)

    def freeze(self) -> None:
        if self.target in self.scene.ice:
            self.table.amend(self.target, self.scene.ice, frozen=self.until)
        else:
            self.table.amend(self.scene.avatar[self.target].decker, self.scene.nerves, stunned=1)
        self.table.tell(self.target, "freezes")

    def ghost(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, ghost=self.until)
        netsight.survey(self.table)

    def skeleton_key(self) -> None:
        devices.operate(self.table, self.side, self.target, self.order.on)

    def lockdown(self) -> None:
        self.table.amend(self.target, self.scene.device, lockdown=self.tier)

    def purge(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, infection=max(0, self.avatar.infection - self.tier - 1))

    def trace(self) -> None:
        here, metres = self.scene.at(self.who), self.scene.rules.net.metres_per_tier * self.tier
        near = [enemy for enemy in self.scene.enemies(self.side) if within(here, self.scene.at(enemy), metres)]
        perception.pinpoint(self.table, self.side, near)

    def glitch(self) -> None:
        if weapon := self.scene.weapon(self.target):
            self.table.set_load(*self.scene.armament(self.target), replace(self.scene.load(self.target), jammed=True))
            self.table.tell(self.target, "jams", detail=weapon.name)

    def static(self) -> None:
        daze(self.table, self.target, self.until)
        self.table.tell(self.target, "is dazed")

    def back_door(self) -> None:
        links.hop(self.table, self.mind, self.target)

    def firewall_bomb(self) -> None:
        for other in decking.hostiles(self.scene, self.node, self.side):
            ice.zap(self.table, self.mind, other, self.scene.rules.net.bomb, {})

    def panic_button(self) -> None:
        self.table.amend(self.mind, self.scene.avatar, infection=0)
        links.come_back(self.table, self.who)
