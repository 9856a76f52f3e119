"""Time passing: wounds heal, work goes on, offers lapse and the pressure rises."""

from game.campaign import board, growth, offers, people, programs, supply
from game.campaign.lore import lore
from game.campaign.state import Campaign, Errand, Member, Offer
from game.explain.text import count
from game.model.base import replace
from game.model.geometry import ceil_div
from game.rules.core import wounds

HOURS = 24
BOXES_A_DAY, WITH_A_MEDIC = 1, 2
DRAIN_A_DAY = 1
DAYS_PER_PRESSURE = 2


def healing_rate(campaign: Campaign) -> int:
    return WITH_A_MEDIC if any(member.speciality == people.MEDIC for member in campaign.crew) else BOXES_A_DAY


def days_to_heal(campaign: Campaign, member: Member) -> int:
    body, drain = member.body, max(member.drain.values(), default=0)
    real = sum(part.real for part in body.parts)
    return max(ceil_div(real, healing_rate(campaign)), ceil_div(drain, DRAIN_A_DAY), body.total.marked > 0)


def _recover(member: Member, boxes: int) -> None:
    body = wounds.rest(member.body, HOURS)
    for _ in range(boxes):
        if location := wounds.worst(body):
            body, _ = wounds.heal(body, location, 1)
    member.body = replace(body, treated=()) if wounds.worst(body) else wounds.fresh_body(1, 1)
    member.drain = {stat: points - DRAIN_A_DAY for stat, points in member.drain.items() if points > DRAIN_A_DAY}
    people.refit(member)


def pressure_on(day: int) -> int:
    return int(day % DAYS_PER_PRESSURE == 0)


def pass_day(campaign: Campaign) -> None:
    campaign.day += 1
    campaign.press(pressure_on(campaign.day))
    for member in campaign.crew:
        if member.project and member.project.due <= campaign.day:
            programs.finish(campaign, member, member.project)
        elif not member.project and people.can_fight(campaign.rules, member):
            growth.drill(campaign, member)
        _recover(member, healing_rate(campaign))
    for prisoner in campaign.prisoners:
        _recover(prisoner.member, BOXES_A_DAY)
    for ware in lore().ware:
        if ware.day == campaign.day and supply.can_be_stocked(campaign, ware):
            campaign.stock.append(ware.name)
            campaign.note(f"New on the market: {ware.name}.", "accent")


def waiting(campaign: Campaign, days: int = 1) -> Errand:
    def wait() -> None:
        for _ in range(days):
            if _overdue(campaign, 1):
                break
            pass_day(campaign)
            board.refresh(campaign)

    lapsing = [offer.title for offer in campaign.offers if offer.expires < campaign.day + days]
    label = f"Rest {count(days, 'day')}" + f", and miss {', '.join(lapsing)}" * bool(lapsing)
    return Errand(label, wait, _overdue(campaign, days) if days else "no one needs rest")


def _overdue(campaign: Campaign, days: int) -> str | None:
    offer = offers.forced(campaign)
    return f"{offer.title} cannot wait" if offer and offer.expires < campaign.day + days else None


def resting(campaign: Campaign, squad: list[Member], offer: Offer) -> Errand:
    """Rest until the squad has healed, or until this offer's last day if that comes first."""
    needed = max((days_to_heal(campaign, member) for member in squad), default=0)
    if needed and offer.expires <= campaign.day:
        return waiting(campaign)._replace(refusal=f"{offer.title} cannot wait")
    return waiting(campaign, min(needed, offer.expires - campaign.day))
