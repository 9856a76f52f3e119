"""What a fight did to the squad: wounds, deaths, gear used up, and skills exercised."""

from game.campaign import deploy, growth, marks, outfit, people, prisoners, salvage
from game.campaign.dice import CampaignDice
from game.campaign.state import Campaign, Grave, Member, Offer
from game.campaign.story import Story
from game.campaign.wares import is_one_shot, rotary_class
from game.explain.tally import tally
from game.explain.text import count
from game.model import events as e
from game.model.components import Body, Chassis, Identity, Kit, Sheet
from game.model.scene import Scene
from game.model.setup import Setup
from game.model.words import Skill
from game.rules.core import fallen, fighters, morale, objectives
from game.rules.core.rolls import telling
from game.rules.vehicles import riding
from game.session.fight import Fight

RUNS_LOW = 2
"""The highest roll of a d6 that leaves a crate with enough for just one more job."""
_TESTED = {"hack": "software", "cast": "sorcery", "parry": "melee"}
_MODES = dict.fromkeys(("strike", "charge", "stun", "entangle"), "melee") | {"hurl": "throw", "cast on": "sorcery"}
"""The ways of attacking whose skill does not depend on the weapon."""


def entities(fight: Fight) -> dict[str, int]:
    """The crew's fighters and vehicles that came on, by name."""
    setup, scene = fight.header.setup, fight.world.truth
    return {
        recruit.part(Identity).name: who
        for who, recruit in enumerate(setup.recruits)
        if recruit.part(Identity).side == setup.sides[0]
        and (recruit.has(Body) or recruit.has(Chassis))
        and who in scene.identity
    }


def fate_of(scene: Scene, who: int) -> str:
    return scene.out[who].fate if who in scene.out else ""


def _attack_skill(setup: Setup, attack: e.Fired) -> str:
    """A gun is looked up in the setup, since it may be a vehicle's, or have changed hands by the end."""
    if attack.mode in _MODES:
        return _MODES[attack.mode]
    kits = (recruit.part(Kit) for recruit in setup.recruits if recruit.has(Kit))
    return next((gun.skill for kit in kits for gun in kit.weapons if gun.name == attack.weapon), "")


def skills_used(fight: Fight, who: int) -> list[Skill]:
    """The skills with which a fighter succeeded at least once."""
    scene = fight.world.truth
    selves = (who, scene.deck[who].avatar) if who in scene.deck else (who,)
    tested, used = _TESTED | {"hot-wire": riding.hotwire_skill(scene, who)}, set()
    for event in (event for step in fight.steps for event in step.events):
        if isinstance(event, e.Fired) and event.who == who:
            tested["attack"] = _attack_skill(fight.header.setup, event)
        elif isinstance(event, e.Rolled) and event.success and event.who in selves:
            used.add(tested.get(event.test, event.test))
    return [skill for skill in fighters.SKILLS if skill in used]


def _carry_wounds(fight: Fight, member: Member, who: int) -> None:
    scene, before = fight.world.truth, fight.header.setup.recruits[who].part(Sheet).stats
    for stat, value in scene.sheet[who].stats.items():
        if value < before[stat]:
            member.drain[stat] = member.drain.get(stat, 0) + before[stat] - value
    member.body = scene.body[who]
    people.refit(member)


def _spend_gadgets(campaign: Campaign, scene: Scene, member: Member, who: int) -> None:
    """Remove the gadgets that are spent: those that were thrown, fired or run, and all that last for one fight."""
    armed = zip(scene.kit[who].weapons, scene.arms[who].loads, strict=True)
    left = [weapon.name.lower() for weapon, load in armed if load.rounds]
    left += scene.deck[who].one_shots if who in scene.deck else ()
    for ware in people.carried(member, "gadget"):
        if (ware.weapon or is_one_shot(ware)) and ware.name.lower() in left:
            left.remove(ware.name.lower())
        else:
            outfit.lose(member, ware.name)
            campaign.note(f"{member.name} has used up: {ware.name}.", "dim", minor=True)


def _check_crates(campaign: Campaign, fight: Fight, squad: list[Member], ours: dict[str, int], bearers: int) -> None:
    shots = [event for step in fight.steps for event in step.events if isinstance(event, e.Fired)]
    fired: dict[str, bool] = {}
    for member in squad:
        for ware in filter(rotary_class, deploy.taken_along(campaign, member, squad)):
            used = any(shot.who == ours.get(member.name) and shot.weapon == ware.name for shot in shots)
            fired[rotary_class(ware)] = used or fired.get(rotary_class(ware), False)
    for kind, used in fired.items():
        if bearers < deploy.CRATE_BEARERS:
            del campaign.crates[kind]
            campaign.note(f"With too few to carry it, the {kind} crate is left behind.", "bad")
        elif used:
            draw_on_crate(campaign, kind)


def draw_on_crate(campaign: Campaign, kind: str) -> None:
    if campaign.crates[kind] == "last":
        del campaign.crates[kind]
        campaign.note(f"The {kind} crate is empty.", "bad")
        return
    roll = CampaignDice(campaign.seed, "crate", campaign.jobs, kind).roll(6)
    if roll <= RUNS_LOW:
        campaign.crates[kind] = "last"
    news, tone = ("enough for just one more job", "bad") if roll <= RUNS_LOW else ("plenty left", "dim")
    campaign.note(f"The {kind} crate has {news}.", tone, f"d6, low on 1-{RUNS_LOW}; rolls {roll}")


def _bury(
    campaign: Campaign, member: Member, how: str, title: str, story: Story, lost: list[str], *, gear_saved: bool
) -> None:
    record = f"{count(member.jobs, 'job')}, {member.downed} downed"
    epitaph = f"{how} on day {campaign.day}, in {title}. {record}."
    campaign.crew.remove(member)
    fall, job = story.showings[member.name].fall, campaign.jobs + 1
    deeds = [deed for deed in member.deeds if not (fall and deed == f"{title}: {fall.text}")]
    kept = deeds, [name for name in member.bonds if name not in lost], member.perks, member.scars
    campaign.dead.append(Grave(member.name, member.history, people.rank(member), epitaph, job, fall, *kept))
    campaign.stash += [ware.name for ware in people.carried(member) if gear_saved and ware.slot != "implant"]


def left_behind(fight: Fight, crew: list[int], standing: list[int], *, won: bool) -> list[int]:
    """Those who lie on a field that the crew does not hold, and were not carried off it."""
    scene, side = fight.world.truth, fight.header.setup.sides[0]
    last = next((objective for objective in reversed(scene.objectives) if objective.side == side), None)
    way_out = last.area if won and last and last.kind == "extract" and scene.rules.fallen.drag_percent else None
    opposed = any(morale.standing(scene, other) for other in scene.foes[side])
    if won and not (way_out and opposed):
        return []
    driven = salvage.driven_off(fight, standing)

    def is_carried(who: int) -> bool:
        aboard = who in scene.seat and scene.seat[who].vehicle in driven
        at_exit = way_out is not None and objectives.is_carried_into(scene, who, way_out)
        return who not in scene.place or aboard or at_exit or fallen.bearer_of(scene, who) is not None

    return [who for who in crew if who not in standing and not is_carried(who)]


def _gets_home(campaign: Campaign, member: Member, friends: int, *, bleeding: bool) -> bool:
    """One who is left behind tests Luck, helped by friends who can go back for it."""
    terms = {"luck": campaign.rules.tests.stat_multiple * people.stats_now(member)["POW"]} | telling(
        {
            "friends on their feet": campaign.rules.tests.step * friends,
            "bleeding": -campaign.rules.tests.step * bleeding,
        }
    )
    terms |= people.quirk_terms(campaign.rules, member, "luck")
    success, working = CampaignDice(campaign.seed, "left", campaign.jobs, member.id).test(campaign.rules, terms)
    news, tone = ("is left for dead, and gets home", "accent") if success else ("does not get away", "foe bold")
    campaign.note(f"{member.name} {news}.", tone, working)
    return success


def take_stock(
    campaign: Campaign, fight: Fight, offer: Offer, squad: list[Member], story: Story, *, won: bool
) -> list[Member]:
    """Bring the fight's losses into the campaign, and return the members who came home."""
    scene, ours, title = fight.world.truth, entities(fight), fight.header.setup.title
    did = tally(fight)
    fought = {ours[member.name]: member for member in squad if member.name in ours}
    standing, lost = [who for who in fought if fate_of(scene, who) in ("", "fled")], {}
    _check_crates(campaign, fight, squad, ours, len(squad) if won else len(standing))
    salvage.sort_machines(campaign, fight, squad, ours, standing, won=won)
    left = left_behind(fight, list(fought), standing, won=won)
    # Where the fallen can be carried, those who withdrew have had their chance to help.
    friends = sum(who in scene.place for who in standing) if scene.rules.fallen.drag_percent else len(standing)
    for who, member in fought.items():
        member.jobs += 1
        member.downed += did[who].downed
        told = (moment for moment in story.moments if moment.who == member.name and moment.tone != "foe bold")
        member.deeds += [f"{title}: {moment.text}" for moment in told if moment.tone != "dim" or not member.deeds]
        _carry_wounds(fight, member, who)
        _spend_gadgets(campaign, scene, member, who)
        if fate_of(scene, who) == "dead":
            campaign.note(f"{member.name} is dead.", "foe bold")
            lost[who] = "Killed"
        elif who in left and not _gets_home(campaign, member, friends, bleeding=who in scene.bleeding):
            lost[who] = "Left behind"
    salvage.sort_weapons(campaign, fight, fought, [who for who in fought if who not in lost], won=won)
    for who in [who for who, how in lost.items() if how != "Killed" and offer.kind != "last"]:
        prisoners.take(campaign, fought[who], offer.target, story.showings[fought[who].name].fall)
        del lost[who]
    for who, how in lost.items():
        _bury(
            campaign,
            fought[who],
            how,
            title,
            story,
            [fought[one].name for one in lost],
            gear_saved=won and how == "Killed",
        )
    for who in lost:
        marks.part(campaign, fought[who], dead=True)
    return [member for member in squad if member in campaign.crew]


def learn_from(campaign: Campaign, fight: Fight, survivors: list[Member], *, won: bool) -> None:
    ours = entities(fight)
    for member in campaign.crew:
        member.experience += (member in survivors) + won
    for member in survivors:
        if member.name in ours:
            growth.learn(campaign, member, skills_used(fight, ours[member.name]))
