"""The gear that a job offers lies on its site, and is the crew's only if it is got out."""

from game.campaign import wealth
from game.campaign.state import Campaign, Offer
from game.campaign.wares import rotary_class, wares
from game.model.base import replace
from game.model.components import Body, Hull, Identity, Place, Seat
from game.model.geometry import distance
from game.model.setup import Prize, Setup
from game.rules.core import morale
from game.session.fight import Fight


def lies_on_site(offer: Offer) -> bool:
    """A vehicle cannot be picked up, and some jobs have no site to search. The patron then hands the thing over."""
    return bool(offer.loot) and wares()[offer.loot].slot != "vehicle" and offer.mission not in ("chase", "hold out")


def planted(setup: Setup, offer: Offer) -> Setup:
    """Put the job's gear at the post of the guard who is furthest from where the crew comes on."""
    crew = setup.sides[0]
    people = [one for one in setup.recruits if one.has(Body) and one.has(Place) and not one.has(Hull)]
    ours = [one.part(Place).at for one in people if one.part(Identity).side == crew]
    theirs = (one for one in people if one.part(Identity).side in setup.foes[crew])
    posts = [one.part(Place).at for one in theirs if not (one.has(Seat) or one.arrives > 1 or one.alarm)]
    if not (lies_on_site(offer) and ours and posts):
        return setup
    at = max(posts, key=lambda post: distance(ours[0], post))
    return replace(setup, prizes=(*setup.prizes, Prize(offer.loot, at, (crew,))))


def _is_got_out(fight: Fight, name: str) -> bool:
    """Whether a crew that has won gets the gear: someone must hold it, unless no enemy is left standing."""
    scene, crew = fight.world.truth, fight.header.setup.sides[0]
    held = [holding for prize, holding in zip(scene.prizes, scene.holdings, strict=True) if prize.name == name]
    return not held or held[0].side == crew or not any(morale.standing(scene, side) for side in scene.foes[crew])


def bring_home(campaign: Campaign, fight: Fight, offer: Offer) -> None:
    """After a win, stash the job's gear and add the value of any other loot to the takings."""
    if value := fight.world.ended and fight.world.ended.loot:
        campaign.purse.takings += value
        campaign.note(f"The loot and paydata sell for {wealth.dollars(value)}.", "good")
    if offer.loot and not _is_got_out(fight, offer.loot):
        campaign.note(f"Left behind on the site: {offer.loot}.", "bad")
    elif offer.loot:
        campaign.stash.append(offer.loot)
        campaign.note(f"Stolen, and in the stash: {offer.loot}.", "good")
        if kind := rotary_class(wares()[offer.loot]):
            campaign.crates[kind] = "full"
