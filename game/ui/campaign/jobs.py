"""The job board, beside the map."""

from game.campaign import booty, city, deploy, might, offers, wealth
from game.campaign.state import Campaign, Happening, Offer
from game.content.generator.missions import POINTS
from game.explain.text import Row, Span, count, row
from game.ui.campaign import citymap, parts
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action

LEAST_NEWS = 6
GUARD = 10
"""What a plain guard costs of a mission's points."""


def danger(campaign: Campaign, offer: Offer) -> Span:
    ratio = might.against_squad(campaign, offer)
    grades = ((88, "light", "good"), (112, "fair", "accent"), (150, "hard", "bad"))
    return next((Span(word, tone) for most, word, tone in grades if ratio <= most), Span("grim", "foe bold"))


def _stakes(campaign: Campaign, offer: Offer) -> Row:
    town = campaign.city
    target = town.factions[offer.target]
    if offer.kind == "last":
        return row(Span("Everything. Lose, and the campaign is over.", "foe bold"))
    if offer.patron is None:
        return row(f"{target.name} backs off afterwards")
    stakes = row(
        Span(f"{town.factions[offer.patron].name} +1", "good"),
        ", ",
        Span(f"{target.name} -1", "bad"),
    )
    if offer.target == town.nemesis:
        stakes += row(", ", Span("an easier last job", "good"))
    return stakes + row(Span("; they will come for you", "foe")) * (target.standing - 1 <= offers.GRUDGE)


def offer_rows(campaign: Campaign, offer: Offer, width: int) -> list[Row]:
    site, target = campaign.city.sites[offer.site], campaign.city.factions[offer.target]
    where = f"{offer.below} under {site.place}" if offer.below else f"{site.place}, {city.describe_site(site)}"
    where = f"the safe house, {site.place}" if offer.site == campaign.city.home else where
    extras = [f"an advance of +{offer.advance}"] * bool(offer.advance) + ["a windfall"] * offer.windfall
    extras += [offer.loot + ", to be carried out" * booty.lies_on_site(offer)] * bool(offer.loot)
    guards = (POINTS[offer.mission] * deploy.opposition(campaign, offer) // GUARD + 50) // 100
    seasoning = offers.seasoning(campaign, offer)
    skill = f" at +{seasoning} skill" * bool(seasoning)
    facts = {
        "Job": row(f"{offer.mission}, {count(deploy.days_taken(campaign, offer), 'day')}"),
        "Where": row(where),
        "Against": row(Span(target.name, "foe"), f", {city.describe_faction(target)}"),
        "Danger": row(danger(campaign, offer), f", like {count(guards, 'guard')}", skill, ", cased" * offer.cased),
        "Pay": row(Span(wealth.dollars(offer.pay), "good"), *(Span(f" and {extra}", "accent") for extra in extras)),
        "Stakes": _stakes(campaign, offer),
    }
    listed = [line for name, spans in facts.items() for line in parts.fact(name, width, *spans, indent=8)]
    return [*layout.prose(offer.pitch, width, "italic"), *listed]


class JobsTab(Tab):
    TITLE = "Jobs"

    def length(self) -> int:
        return len(self.campaign.offers)

    @property
    def offer(self) -> Offer:
        return offers.forced(self.campaign) or self.campaign.offers[self.index]

    def keep(self, offer: Offer) -> None:
        """Stay on an offer while others lapse around it."""
        if offer in self.campaign.offers:
            self.select(self.campaign.offers.index(offer))

    def _entry(self, index: int, offer: Offer, width: int) -> Row:
        left = offer.expires - self.campaign.day
        when = Span(f"{left:>3} d" if left > 0 else "today", "dim" if left > 1 else "bad")
        shut = offers.forced(self.campaign) not in (None, offer)
        title = row(Span(citymap.LETTERS[index], "accent bold"), " ", Span(offer.title, "dim" if shut else "bold"))
        line = layout.spread(title, row(danger(self.campaign, offer), " ", when), width - 1)
        return layout.choice(line, width, f"row:{index}", chosen=offer is self.offer)

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, side = self.campaign, max(29, min(52, width * 2 // 5 - 2))
        broad = width - side - 3
        crew = [
            layout.clickable(parts.crew_row(campaign, member, broad), f"member:{index}")
            for index, member in enumerate(campaign.crew)
        ]
        left = citymap.CityMap(campaign, broad, height - len(crew) - 1, {self.offer.site}).rows()
        left += [layout.heading("Crew", broad, row(Span(campaign.vehicle, "dim")) if campaign.vehicle else None), *crew]
        right = [layout.heading("Offers", side, row(Span("open for", "dim")))]
        right += [self._entry(index, offer, side) for index, offer in enumerate(campaign.offers)]
        right += [layout.heading(Span(self.offer.title, "accent bold"), side), *offer_rows(campaign, self.offer, side)]
        news = campaign.notes or [note for last in campaign.chronicle[-1:] for note in last.notes]
        news = [note for note in news if not note.minor]
        column, across = (left, broad) if height - len(left) > LEAST_NEWS else (right, side)
        if news and (room := height - len(column) - 2) >= LEAST_NEWS - 2:
            told = news if column is left else [Happening(note.text, note.tone) for note in news]
            lines = parts.note_rows(told, across)
            column += [[], layout.heading("Lately", across), *(lines[-room:] if campaign.notes else lines[:room])]
        return parts.beside(left, right, broad, height)

    def actions(self) -> list[Action]:
        return [Action("confirm", "Plan this job, and set out", self.hub.brief, brief="plan")]

    def pick(self, kind: str, number: int) -> None:
        there = [index for index, offer in enumerate(self.campaign.offers) if kind == "site" and offer.site == number]
        if there:
            super().pick("row", there[0])
        elif kind == "site":
            self.hub.show_holder(number)
        elif kind == "member":
            self.hub.show_member(number)
        else:
            super().pick(kind, number)
