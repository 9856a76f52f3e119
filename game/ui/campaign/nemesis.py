"""The nemesis: its lieutenants, its operations, and how the last job stands."""

from game.campaign import basement, contacts, doctrines, lieutenants, offers, operations, talents, turf
from game.campaign.state import Campaign, Lieutenant
from game.explain.text import Row, Span, count, row
from game.rules.core.perks import QUIRKS
from game.ui.campaign import citymap, parts
from game.ui.campaign.dossier import factor_rows
from game.ui.campaign.tab import Tab
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action


def _whereabouts(campaign: Campaign, lieutenant: Lieutenant) -> Span:
    if lieutenant.fate:
        return Span(lieutenant.fate, "good")
    if lieutenants.is_on_a_job(campaign, lieutenant):
        return Span("on a job", "foe bold")
    return Span("laid up", "accent") if lieutenant.back > campaign.day else Span("at large", "foe")


def lieutenant_row(campaign: Campaign, lieutenant: Lieutenant, width: int) -> Row:
    name = row(Span(lieutenant.name, "dim" if lieutenant.fate else "bold"))
    name += row(Span(f"  {lieutenants.profile(lieutenant).type}" * (width > 40), "dim"))
    name += row(
        Span(f", after {lieutenant.grudge}" * bool(lieutenant.grudge and not lieutenant.fate and width > 54), "bad")
    )
    return layout.spread(name, [_whereabouts(campaign, lieutenant)], width)


def last_job_rows(campaign: Campaign, width: int) -> list[Row]:
    where = campaign.city.sites[campaign.nemesis.stronghold].place
    title = layout.heading("The last job", width, row(Span(f"strength {basement.strength(campaign)}", "dim")))
    owed = f"{count(len(campaign.favours), 'favour')} owed. It calls in up to {basement.MOST_FAVOURS}."
    return [
        title,
        *layout.prose(f"In {where}, at pressure {offers.BREAKING_POINT}.", width, "dim"),
        *factor_rows(campaign, width),
        *layout.prose(owed, width, "dim"),
    ]


def _dossier(campaign: Campaign, lieutenant: Lieutenant, width: int) -> list[Row]:
    profile, rules = lieutenants.profile(lieutenant), campaign.rules
    title = Span(f"{lieutenant.name}, {profile.type}", "foe bold")
    rows = [layout.heading(title, width, row(Span(count(lieutenant.escapes, "escape"), "dim")))]
    rows += layout.prose(profile.line, width, "italic")
    wears = f", in {lieutenants.ARMOUR.lower()}" * bool(lieutenant.downed)
    rows += parts.fact("Skill", width, f"+{lieutenants.skill(lieutenant)} over the guards{wears}")
    for perk in lieutenants.perks(lieutenant) * rules.roles.perks:
        rows += parts.fact("Perk", width, Span(perk, "violet"), Span(f": {talents.describe(rules, perk)}", "dim"))
    for scar in lieutenant.scars:
        rows += parts.fact("Scar", width, Span(scar, "bad"), Span(f": {QUIRKS[scar].text}", "dim"))
    if lieutenant.grudge and not lieutenant.fate:
        rows += parts.fact("Grudge", width, f"follows {lieutenant.grudge} to one job in {lieutenants.STALKS}")
    return rows + parts.deed_rows(lieutenant.deeds[-4:], width)


def _operation_rows(campaign: Campaign, width: int) -> list[Row]:
    rows = [layout.heading("Operations", width)]
    for index, offer in ((at, offer) for at, offer in enumerate(campaign.offers) if offer.scheme):
        threat = operations.stakes(campaign, offer, operations.scheme_of(offer).suffered)
        line = row(Span(offer.title, "foe bold"), f": after day {offer.expires}, {threat}.")
        rows += [layout.clickable(part, f"offer:{index}") for part in layout.wrap(line, width, 2)]
    if not any(offer.kind == "last" for offer in campaign.offers):
        rows.append(
            row(Span(f"Its next move comes on day {max(campaign.day + 1, campaign.nemesis.next_move)}.", "dim"))
        )
    return rows + parts.note_rows(reversed(campaign.nemesis.record), width)


class NemesisTab(Tab):
    TITLE = "Nemesis"

    def length(self) -> int:
        return len(self.campaign.nemesis.lieutenants)

    def rows(self, width: int, height: int) -> list[Row]:
        campaign, narrow = self.campaign, max(32, width * 2 // 5)
        nemesis, doctrine, broad = campaign.nemesis, doctrines.of_faction(campaign.enemy), width - narrow - 3
        gap = [Row()] * (height > 28)
        left = [layout.heading(Span(campaign.enemy.name, "foe bold"), narrow, row(Span(nemesis.head, "dim")))]
        for index, one in enumerate(nemesis.lieutenants):
            line = lieutenant_row(campaign, one, narrow - 2)
            left.append(layout.choice(line, narrow, f"row:{index}", chosen=index == self.index))
        left += [*gap, *last_job_rows(campaign, narrow - 1), *gap, layout.heading("Doctrine", narrow - 1)]
        style = f": {doctrine.tell}. Bring {doctrine.answer}."
        left += layout.wrap(row(Span(doctrine.name, "violet"), style), narrow - 1)
        right = [*_dossier(campaign, nemesis.lieutenants[self.index], broad), *gap]
        if height >= 2 * citymap.LEAST_HEIGHT + 8:
            left += [[], *_operation_rows(campaign, narrow - 1)]
            held = {nemesis.stronghold, *turf.outposts(campaign)}
            plan = citymap.CityMap(campaign, broad, height * 3 // 5, held).rows()
            right += [*[Row()] * (height - len(right) - len(plan)), *plan]
        else:
            right += _operation_rows(campaign, broad)
        return parts.beside(left, right, narrow, height)

    def actions(self) -> list[Action]:
        lead = contacts.asking_for_lead(self.campaign, self.campaign.nemesis.lieutenants[self.index])
        return [self.hub.action("confirm", lead, f"ask for a lead {lead.odds}")]

    def pick(self, kind: str, number: int) -> None:
        if kind == "offer":
            self.hub.show_offer(number)
        elif kind == "site":
            self.hub.show_holder(number)
        else:
            super().pick(kind, number)
