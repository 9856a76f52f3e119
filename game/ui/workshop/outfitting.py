"""The fields for what a fighter carries, in the squad builder and the map editor alike."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.content.catalogue import look_up
from game.content.entry import evened, listed, match
from game.content.fighters import MOST_WEAPONS
from game.model.ruleset.prose import filled
from game.rules.core import gear
from game.rules.core.gear import ITEMS
from game.rules.net import decks
from game.ui.toolkit.menu import Item
from game.ui.toolkit.page import Page
from game.ui.toolkit.picker import Option, Picker, switched
from game.ui.workshop import shelves
from game.ui.workshop.designer import Design
from game.ui.workshop.shelves import NOTHING, name_of

DESIGN = Option("Design your own…", "and watch its die follow")


def _gathered(unit: dict[str, Any]) -> dict[str, list[Any]]:
    """What it carries under each key, whether that is stated there, in `gear`, or by its type.

    Implants and gadgets stay under `gear`.
    """
    base = evened(look_up("fighter", str(unit.get("type", ""))) or {})
    armed = unit if "weapon" in unit or "weapons" in unit else base
    kit = {key: list(listed((base | unit).get(key))) for key in ("armour", "items", "deck")}
    kit["weapons"] = [*listed(armed.get("weapon")), *listed(armed.get("weapons"))]
    kit["gear"] = []
    for name in map(str, listed((base | unit).get("gear"))):
        other = "items" if match(name, ITEMS) else "gear"
        kit["weapons" if look_up("weapon", name) else "armour" if look_up("armour", name) else other].append(name)
    return kit


class Outfitter:
    """`unit` gives the fighter's table as it is now. `change` is given keys to set in it, or with None to remove."""

    def __init__(
        self, page: Page, unit: Callable[[], dict[str, Any]], change: Callable[[dict[str, Any]], object]
    ) -> None:
        self._page, self._unit, self._change = page, unit, change

    def _held(self, key: str) -> list[Any]:
        return _gathered(self._unit())[key]

    def _set(self, key: str, held: list[Any]) -> None:
        """An empty list is written out, because that is how a unit goes without something that its type has."""
        kit = _gathered(self._unit()) | {key: held}
        bare: list[Any] | None = [] if "type" in self._unit() else None
        stated = kit if "gear" in self._unit() else {key: held}
        values = {
            name: (things[0] if name in ("armour", "deck") else things) if things else bare
            for name, things in stated.items()
        }
        self._change(
            values
            | dict.fromkeys(["weapon"] * ("weapons" in stated))
            | ({"gear": kit["gear"] or None} if "gear" in stated else {})
        )

    def _pick(self, key: str, slot: int, *kinds: str) -> None:
        def put(*things: object) -> None:
            held = self._held(key)
            self._set(key, [*held[:slot], *things, *held[slot + 1 :]])

        def chosen(option: Option) -> None:
            if option == DESIGN:
                self._page.app.push_screen(Design(kinds[0], put).form())
            else:
                put(*[option.name] * (option != NOTHING))

        options = [*[DESIGN] * (key != "deck"), NOTHING, *shelves.wares(*kinds)]
        self._page.app.push_screen(Picker(kinds[0].capitalize(), options, chosen))

    def _pick_items(self) -> None:
        def held() -> list[str]:
            return list(map(str, self._held("items")))

        options = [Option(item, filled(text, self._page.game.rules_in_force)) for item, text in gear.ITEMS.items()]
        self._page.app.push_screen(
            Picker("Items", options, lambda option: self._set("items", switched(held(), option.name)), held)
        )

    def _deck(self) -> dict[str, Any]:
        deck = self._held("deck")[0]
        return evened(deck) if isinstance(deck, dict) else {"type": deck}

    def _loaded(self, key: str) -> list[str]:
        deck = self._deck()
        base = look_up("deck", str(deck.get("type") or deck.get("name"))) or {}
        return list(map(str, listed((evened(base) | deck).get(key))))

    def _pick_programs(self) -> None:
        def switch(option: Option) -> None:
            key = str(option.value)
            self._set("deck", [self._deck() | {key: switched(self._loaded(key), option.name)}])

        tiers = range(1, decks.MOST_TIER + 1)
        options = [Option(name, "one-shot", "one shots") for name in decks.ONE_SHOTS]
        options += [Option(f"{name} {tier}", f"tier {tier}", "programs") for tier in tiers for name in decks.PROGRAMS]
        self._page.app.push_screen(Picker("Programs", options, switch, self._programs))

    def _programs(self) -> list[str]:
        return [*self._loaded("programs"), *self._loaded("one shots")]

    def items(self) -> list[Item]:
        kit = _gathered(self._unit())
        words = {key: ", ".join(map(name_of, held)) or "none" for key, held in kit.items()}
        weapons = [*map(name_of, kit["weapons"]), "add…"][:MOST_WEAPONS]
        note = "From the catalogue, or of your own design."
        fields = [
            *(
                Item("Weapon" if slot else "In hand", note, partial(self._pick, "weapons", slot, "weapon"), name)
                for slot, name in enumerate(weapons)
            ),
            Item("Armour", note, partial(self._pick, "armour", 0, "armour"), words["armour"]),
            Item("Items", "Tools, goggles, a shield.", self._pick_items, words["items"]),
            Item(
                "Deck",
                "For the net, or to rig drones.",
                partial(self._pick, "deck", 0, "deck", "controller"),
                words["deck"],
            ),
        ]
        if kit["deck"]:
            fields.append(
                Item(
                    "Programs",
                    "One for each of the deck's levels.",
                    self._pick_programs,
                    ", ".join(self._programs()) or "none",
                )
            )
        return fields
