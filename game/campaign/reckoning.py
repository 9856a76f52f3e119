"""What a fight made of the lieutenants who were in it, and of the prisoners whom it was to free."""

from game.campaign import lieutenants, marks, prisoners
from game.campaign.casualties import fate_of
from game.campaign.state import Campaign, Happening, Lieutenant, Offer
from game.campaign.story import Story
from game.model.scene import Scene
from game.session.fight import Fight

LAID_UP = 6
"""The days for which a lieutenant who was put out stays away."""


def _tell(campaign: Campaign, lieutenant: Lieutenant, offer: Offer, news: str, tone: str) -> None:
    campaign.note(f"{lieutenant.name} {news}.", f"{tone} bold")
    campaign.nemesis.record.append(Happening(f"Day {campaign.day}: {lieutenant.name} {news.partition(':')[0]}.", tone))
    lieutenant.deeds.append(f"{offer.title}: {lieutenant.name} {news.partition(':')[0]}.")


def _escape(campaign: Campaign, lieutenant: Lieutenant, story: Story, *, down: bool) -> str:
    """Toughen a lieutenant who has got away, and return the words for how it has changed."""
    known, (by, location) = lieutenants.perks(lieutenant), story.felled.get(lieutenant.name, ("", None))
    lieutenant.escapes += 1
    changes = [
        f"+{lieutenants.PER_ESCAPE} skill",
        *lieutenants.perks(lieutenant)[len(known) :] * campaign.rules.roles.perks,
    ]
    if down:
        lieutenant.downed, lieutenant.back = lieutenant.downed + 1, campaign.day + LAID_UP
        changes += [lieutenants.ARMOUR.lower()] * (lieutenant.downed == 1)
        if location and campaign.rules.roles.perks and (scar := marks.SCARS[location]) not in lieutenant.scars:
            lieutenant.scars.append(scar)
            changes.append(f"a scar ({scar})")
        if any(grave.name == by for grave in campaign.dead):
            lieutenant.grudge = ""
        elif by:
            lieutenant.grudge = by
            changes.append(f"a grudge against {by}")
    return ", ".join(changes)


def _fate(scene: Scene, name: str) -> str | None:
    """What became of the fighter with this name, or None if it never came on."""
    who = next((who for who in scene.body if scene.identity[who].name == name), None)
    return None if who is None else fate_of(scene, who)


def of_lieutenants(campaign: Campaign, fight: Fight, offer: Offer, story: Story, *, won: bool) -> None:
    """Settle the fate of each lieutenant who fought.

    The first time that one is put out it escapes, unless the crew has won a hunt or the last job.
    """
    for lieutenant in lieutenants.at_large(campaign):
        if (fate := _fate(fight.world.truth, lieutenant.name)) is None:
            continue
        by = f" by {story.felled[lieutenant.name][0]}" if lieutenant.name in story.felled else ""
        lieutenant.deeds += [f"{offer.title}: {fall}" for fall in story.falls.get(lieutenant.name, [])]
        cornered = lieutenant.downed or offer.mission == "hunt" or offer.kind == "last"
        if fate == "dead":
            lieutenant.fate = "dead"
            _tell(campaign, lieutenant, offer, f"is killed{by}", "good")
        elif won and (fate == "surrendered" or (fate == "out" and cornered)):
            lieutenant.fate = "taken"
            _tell(campaign, lieutenant, offer, f"is taken alive{by}", "good")
        elif offer.kind != "last":
            down = fate in ("out", "surrendered")
            how = f"is left for dead{by}, and lives" if down else "gets away"
            changes = _escape(campaign, lieutenant, story, down=down)
            _tell(campaign, lieutenant, offer, f"{how}: back with {changes}", "foe")


def of_prisoners(campaign: Campaign, fight: Fight, offer: Offer, *, won: bool) -> None:
    """After a rescue that fails, any who live are moved, and there may be time to try again."""
    for prisoner in [one for one in campaign.prisoners if one.member.name in offer.captives]:
        if _fate(fight.world.truth, prisoner.member.name) == "dead":
            prisoners.lose(campaign, prisoner)
        elif won:
            holder = campaign.city.factions[prisoner.holder].name
            prisoners.free(campaign, prisoner, f"was held by {holder}, and the crew came for them")
