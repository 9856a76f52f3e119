"""The job board, beside the map."""

from game.campaign import offers
from game.campaign.state import Happening, Offer
from game.explain.text import Row, Span, count, row
from game.ui.campaign import citymap, nemesis, parts
from game.ui.campaign.dossier import danger, offer_rows
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action

LEAST_NEWS = 6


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
        urgent = bool(offer.scheme or offer.captives)
        title = row(
            Span(citymap.LETTERS[index], "foe bold" if urgent else "accent bold"),
            Span("!" if urgent else " ", "foe bold"),
        )
        title += row(Span(offer.title, "dim" if shut else "bold"), Span(f"  {offer.mission}" * (width > 46), "dim"))
        line = layout.spread(title, row(danger(self.campaign, offer), " ", when), width - 1)
        return layout.choice(line, width, f"row:{index}", chosen=offer is self.offer)

    def _enemy_rows(self, width: int) -> list[Row]:
        campaign = self.campaign
        rows = [
            [],
            layout.heading(Span(campaign.enemy.name, "foe bold"), width, row(Span(campaign.nemesis.head, "dim"))),
        ]
        for index, one in enumerate(campaign.nemesis.lieutenants):
            rows.append(layout.clickable(nemesis.lieutenant_row(campaign, one, width), f"lieutenant:{index}"))
        return rows if self.offer.kind == "last" else [*rows, [], *nemesis.last_job_rows(campaign, width)]

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, side = self.campaign, max(29, min(66, width * 2 // 5 - 2))
        broad = width - side - 3
        crew = [
            layout.clickable(parts.crew_row(campaign, member, broad), f"member:{index}")
            for index, member in enumerate(campaign.crew)
        ]
        crew += [parts.prisoner_row(campaign, prisoner, broad) for prisoner in campaign.prisoners]
        means = ", ".join(
            filter(None, (count(len(campaign.favours), "favour") * bool(campaign.favours), campaign.vehicle))
        )
        room = min(height - len(crew) - 1, max(citymap.LEAST_HEIGHT + 6, height * 3 // 5))
        left = citymap.CityMap(campaign, broad, room, {self.offer.site}).rows()
        left += [layout.heading("Crew", broad, row(Span(means, "dim")) if means else None), *crew]
        right = [layout.heading("Offers", side, row(Span("open for", "dim")))]
        right += [self._entry(index, offer, side) for index, offer in enumerate(campaign.offers)]
        right += [*[Row()] * (height > 28), layout.heading(Span(self.offer.title, "accent bold"), side)]
        right += offer_rows(campaign, self.offer, side, height - len(right))
        if len(right) + len(enemy := self._enemy_rows(side)) <= height:
            right += [*[Row()] * (height - len(right) - len(enemy)), *enemy]
        news = campaign.notes or [note for last in campaign.chronicle[-1:] for note in last.notes]
        news = [note for note in news if not note.minor]
        column, across = (left, broad) if height - len(left) > LEAST_NEWS else (right, side)
        if news and (room := height - len(column) - 2) >= LEAST_NEWS - 2:
            told = news if column is left else [Happening(note.text, note.tone) for note in news]
            lines = parts.note_rows(told, across - 1)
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
        elif kind == "lieutenant":
            self.hub.show_lieutenant(number)
        elif kind == "member":
            self.hub.show_member(number)
        else:
            super().pick(kind, number)
