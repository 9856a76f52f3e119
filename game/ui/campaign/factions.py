"""The web of factions: how each stands with the others and with the crew, and what that means."""

from game.campaign import city, doctrines, market, turf
from game.campaign.state import Faction
from game.explain.text import Row, Span, count, row
from game.ui.campaign import citymap, parts
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout

SIGNS = {
    "open war": Span("X", "foe bold"),
    "covert war": Span("x", "amber"),
    "rivalry": Span("/", "accent"),
    "arm's length": Span("-", "leaf"),
    "trade": Span("$", "glass"),
    "alliance": Span("&", "violet bold"),
    "": Span("·", "line"),
}


def _regard(faction: Faction) -> Span:
    if faction.standing >= turf.ALLY:
        return Span("ally", "good bold")
    if faction.standing <= turf.GRUDGE + 1:
        return Span("vengeful", "foe bold")
    return (
        Span("hostile", "bad") if faction.standing <= turf.COLD else Span("friendly" * (faction.standing > 0), "good")
    )


class FactionsTab(Tab):
    TITLE = "Factions"

    def length(self) -> int:
        return len(self.campaign.city.factions)

    def _entry(self, index: int, faction: Faction, width: int) -> Row:
        town, regard = self.campaign.city, _regard(faction)
        mark = Span(citymap.NEMESIS if index == town.nemesis else " ", "foe")
        line = row(Span(f"{index + 1}", "dim"), mark, Span(layout.fit(faction.name, 14), "bold"))
        line += row(Span(layout.fit(city.describe_faction(faction), 22), "dim"))
        line += [span for relation in town.relations[index] for span in (SIGNS[relation], Span(" "))]
        line += row(*layout.bar(faction.standing + turf.MOST_STANDING, 2 * turf.MOST_STANDING, 10, regard.tone))
        return layout.choice(
            row(*line, f" {faction.standing:+} " if faction.standing else "  0", regard),
            width,
            f"row:{index}",
            chosen=index == self.index,
        )

    def _details(self, width: int) -> list[Row]:
        campaign, town = self.campaign, self.campaign.city
        faction, others = town.factions[self.index], list(zip(town.factions, town.relations[self.index], strict=True))
        held = [town.sites[at].place for at in city.holdings(town, self.index)]
        owed, doctrine = campaign.favours.count(self.index), doctrines.of_faction(faction)
        rows = [
            layout.heading(
                Span(faction.name, "accent bold"),
                width,
                row(Span(f"owes {count(owed, 'favour')}", "good")) if owed else None,
            ),
            *parts.fact("Holds", width, ", ".join(held) or "nothing"),
        ]
        ties = [
            Span(f"{relation.capitalize()} with {other.name}. ", SIGNS[relation].tone)
            for other, relation in others
            if relation
        ]
        rows += parts.fact("Stands", width, *ties or [Span("alone")])
        if slots := market.deals_in(faction.kind):
            rows += parts.fact("Trade", width, f"{', '.join(slots)}: at {market.price_level(campaign, slots[0])}%")
        style = f": {doctrine.tell}. Bring {doctrine.answer}."
        rows += parts.fact("Style", width, Span(doctrine.name, "violet"), style)
        rule = f"At +{turf.ALLY} a faction owes the crew a favour, and at {turf.GRUDGE} it raids the safe house."
        return [*rows, *layout.prose(rule, width, "dim")]

    def rows(self, width: int, height: int) -> list[Row]:
        town = self.campaign.city
        numbers = "".join(f"{number + 1} " for number in range(self.length()))
        legend = [
            span for relation, sign in SIGNS.items() if relation for span in (sign, Span(f" {relation}  ", "dim"))
        ]
        rows = [row(Span(f"{'':39}{numbers}towards the crew", "dim"))]
        rows += [self._entry(index, faction, width) for index, faction in enumerate(town.factions)]
        rows += [layout.centred(legend, min(width, 80)), *self._details(width)]
        if height - len(rows) > citymap.LEAST_HEIGHT:
            held = set(city.holdings(town, self.index))
            rows += [[], *citymap.CityMap(self.campaign, min(width, 120), height - len(rows) - 1, held).rows()]
        return rows

    def pick(self, kind: str, number: int) -> None:
        town = self.campaign.city
        if kind != "site":
            self.select(number)
        elif number != town.home:
            self.select(town.sites[number].holder)
