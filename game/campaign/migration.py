"""Bringing a campaign of an older format up to the present one, as it is read."""

import re

from game.campaign import basement, operations, supply, talents, turf
from game.campaign.lore import lore
from game.campaign.state import Campaign, Chapter
from game.model.base import replace

_BOOKKEEPING = re.compile(r"\w+: [a-z ]+ (\d+ → \d+|stays \d+|bonus \+\d+)\.|\w+ drills .*|\w+ has used up: .*")


def _refiled(chapter: Chapter) -> Chapter:
    """Mark an old chapter's minor notes, and work out its mission from its title. Why it ended was not saved."""
    story = next((name for name, mission in lore().missions.items() if chapter.title in mission.titles), "")
    notes = [replace(note, minor=bool(_BOOKKEEPING.fullmatch(note.text))) for note in chapter.notes]
    return replace(chapter, notes=notes, mission={"raid": "hold out", "last": "assault"}.get(story, story))


def is_format_1(campaign: Campaign) -> bool:
    """The contents decide, since the checksum covers them and not the file's number. Format 1 had no nemesis's head."""
    return not campaign.nemesis.head


def from_format_1(campaign: Campaign) -> None:
    """Nothing is taken away. The crew is left to choose the perks that its levels have earned.

    Each ally owes a favour. A last job that has not begun is drawn up afresh, with the same deadline.
    """
    operations.rouse(campaign)
    campaign.favours = [at for at, faction in enumerate(campaign.city.factions) if faction.standing >= turf.ALLY]
    for last in (offer for offer in campaign.offers if offer.kind == "last"):
        campaign.nemesis.stronghold = last.site
        if campaign.underway is None:
            last.mission, last.strength = basement.MISSION, basement.strength(campaign)
    campaign.chronicle = [_refiled(chapter) for chapter in campaign.chronicle]
    for member in campaign.candidates:
        talents.fill_in(campaign, member)
    supply.restock(campaign)
