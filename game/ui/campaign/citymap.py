"""The city as a map: its sites, the links between them, and the places out of town."""

from itertools import groupby
from typing import NamedTuple

from game.campaign.city import COLUMNS, IN_TOWN, OUTSIDE, ROWS
from game.campaign.state import Campaign, CityLink
from game.explain.text import Row, Span, row
from game.ui.toolkit import layout


class MapLine(NamedTuple):
    across: str
    down: str
    tone: str


LINES = {
    "tunnels": MapLine("╍", "╏", "foe"),
    "ducts": MapLine("─", "│", "amber"),
    "ruins": MapLine("„", "„", "leaf"),
    "caves": MapLine("~", "~", "glass"),
    "streets": MapLine("═", "║", "violet"),
    "subway": MapLine("•", "•", "wood"),
}
LETTERS = "ABCDEFGHIJKLMNOP"
"""The letters that mark the offers, in order."""
HOME, NEMESIS, STRONGHOLD = "◘", "▲", "◙"
FRESH = 10
"""The days for which a site is shown as having changed hands."""
LEAST_HEIGHT = 14
_SHORT = {
    "office tower": "tower",
    "shopping centre": "mall",
    "station": "depot",
    "mansion": "manor",
    "civic offices": "civic",
    "warehouse": "sheds",
    "waste ground": "waste",
    "housing": "flats",
}


class CityMap:
    def __init__(self, campaign: Campaign, width: int, height: int, chosen: set[int]) -> None:
        """`chosen` are the sites to pick out."""
        self.campaign, self.width, self.chosen = campaign, width, chosen
        self.roomy = width >= 64
        self.plate = 17 if width >= 88 else 13 if self.roomy else 9
        self.tall = 3 if self.roomy and height >= LEAST_HEIGHT + ROWS else 2
        """The rows of a site's plate. The third names its holder."""
        self.gap = max(1, min(4, 1 + (height - LEAST_HEIGHT - ROWS * (self.tall - 2)) // 2))
        self.cells = [[Span(" ")] * width for _ in range(4 + self.tall * ROWS + (ROWS - 1) * self.gap)]

    def _centre(self, site: int) -> tuple[int, int]:
        if site < IN_TOWN:
            down, across = divmod(site, COLUMNS)
            return (2 * across + 1) * self.width // (2 * COLUMNS), 2 + down * (self.tall + self.gap)
        lonely, across = divmod(site - IN_TOWN, OUTSIDE)
        return (2 * across + 1) * self.width // (2 * OUTSIDE), (len(self.cells) - 1) * lonely

    def _write(self, middle: int, y: int, spans: Row) -> None:
        letters = [span._replace(text=letter) for span in spans for letter in span.text]
        first = max(0, min(middle - len(letters) // 2, self.width - len(letters)))
        self.cells[y][first : first + len(letters)] = letters

    def _link(self, link: CityLink) -> None:
        (x, y), (far_x, far_y) = map(self._centre, link.ends)
        line = LINES[link.way]
        tone = f"{line.tone} bold" if self.chosen.intersection(link.ends) else line.tone
        if y == far_y:
            self.cells[y][x:far_x] = [Span(line.across, tone)] * (far_x - x)
        for between in range(y + self.tall, far_y):
            self.cells[between][x] = Span(line.down, tone)

    def _site(self, index: int) -> None:
        town, (x, y) = self.campaign.city, self._centre(index)
        site, offers = town.sites[index], self.campaign.offers
        letters = "".join(letter for letter, offer in zip(LETTERS, offers, strict=False) if offer.site == index)
        mark = HOME if index == town.home else NEMESIS if site.holder == town.nemesis else ""
        mark = STRONGHOLD if index == self.campaign.nemesis.stronghold else mark
        colour = {HOME: "friend", "": "text"}.get(mark, "foe")
        fresh = 0 < site.since > self.campaign.day - FRESH
        urgent = any(offer.site == index and (offer.scheme or offer.captives) for offer in offers)
        mark += "*" * fresh
        paper = "accent" if index in self.chosen else "raised"
        ink = "ground bold" if index in self.chosen else f"{colour} bold" if letters or mark else "text"
        tag = row(Span(letters, f"{'foe' if urgent else 'accent'} bold on raised"), Span(mark, f"{colour} on raised"))
        if site.outside:
            rows = [row(*tag, Span(f" {site.place} ", f"{ink} on {paper}"))]
        else:
            kind = f"flats, {site.storeys} up" if site.storeys else site.kind
            kind = kind if len(kind + letters + mark) < self.plate - 1 else _SHORT.get(site.kind, site.kind)
            under = Span(kind.rjust(self.plate - len(letters + mark)), "dim on raised")
            rows = [row(Span(site.place.ljust(self.plate), f"{ink} on {paper}")), row(*tag, under)]
            holder = "the crew" if index == town.home else town.factions[site.holder].name
            tone = colour if colour != "text" else "good" if town.factions[site.holder].standing > 0 else "dim"
            rows += [row(Span(layout.fit(holder, self.plate), f"{tone} on raised"))] * (self.tall > 2)
        for down, spans in enumerate(rows):
            self._write(x, y + down, layout.clickable(spans, f"site:{index}"))

    def rows(self) -> list[Row]:
        town = self.campaign.city
        for y, ground in ((1, Span("≈", "speck on water")), (-2, Span("·", "speck"))):
            self.cells[y] = [ground if x % 3 == 1 else ground._replace(text=" ") for x in range(self.width)]
        for index in range(IN_TOWN, len(town.sites)):
            x, y = self._centre(index)
            self.cells[-2 if y else 1][x] = Span("║", "violet" if y else "violet on water")
        for link in town.links:
            self._link(link)
        for index in range(len(town.sites)):
            self._site(index)
        return [*map(_merged, self.cells), *self._legend()]

    def _legend(self) -> list[Row]:
        town, wide = self.campaign.city, 1 + self.roomy
        ways = [
            span
            for way, line in LINES.items()
            for span in (Span(line.across * wide, line.tone), Span(f"{way} ", "dim"))
        ]
        ways[-1] = ways[-1]._replace(text=ways[-1].text.rstrip())
        marks = row(Span(HOME, "friend"), Span(" home  ", "dim"), Span(STRONGHOLD + NEMESIS, "foe"))
        marks += row(
            Span(f" {town.factions[town.nemesis].name}  ", "dim"),
            Span("A", "accent bold"),
            Span(" job  ", "dim"),
            "*",
            Span(" just taken", "dim"),
        )
        return [layout.centred(line, self.width) for line in (ways, marks)]


def _merged(cells: Row) -> Row:
    runs = groupby(cells, key=lambda cell: (cell.tone, cell.action))
    return [Span("".join(cell.text for cell in run), *style) for style, run in runs]
