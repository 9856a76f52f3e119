"""All that a campaign is, as it is saved. A new field needs a default."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct, field

from game.model.components import Body
from game.model.orders import Decision
from game.model.ruleset import STANDARD, Ruleset
from game.model.ruleset.values import StoredRules, restored
from game.model.words import Perk, Quirk, Stat

Ending = Literal["victory", "defeat", "wiped out"]
OfferKind = Literal["job", "raid", "last"]
MOST_PRESSURE = 150


class Happening(Struct, frozen=True, omit_defaults=True):
    """Something that happened, with the working of its roll if it had one."""

    text: str
    tone: str = ""
    working: str = ""
    minor: bool = False
    """Bookkeeping, which a report folds away."""


class Incident(Struct, frozen=True, omit_defaults=True):
    """Something worth telling from a fight, and where in its replay to find it."""

    text: str
    step: int
    second: int
    who: str = ""
    tone: str = ""


class Errand(NamedTuple):
    """Something the crew can do between fights: its odds, or the reason why not, and the doing of it."""

    label: str
    run: Callable[[], None]
    refusal: str | None = None
    odds: str = ""


class Site(Struct, frozen=True):
    place: str
    kind: str
    holder: int
    storeys: int = 0
    outside: Literal["", "town", "lonely"] = ""
    since: int = 0
    """The day on which it last changed hands."""


class CityLink(Struct, frozen=True):
    ends: tuple[int, int]
    way: str


class Faction(Struct):
    name: str
    kind: str
    size: int = 0
    """How many a rival crew has."""
    standing: int = 0
    """What it thinks of the crew."""


class City(Struct):
    sites: list[Site]
    links: list[CityLink]
    factions: list[Faction]
    relations: list[list[str]]
    """Between each pair of factions; empty where there is none."""
    home: int
    nemesis: int


class Project(Struct, frozen=True):
    """A program being written."""

    program: str
    due: int


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    history: str
    bent: str
    """The speciality that it leans to, which is all that it has of one at level 0."""
    stats: dict[Stat, int]
    body: Body
    level: int = 0
    speciality: str = ""
    experience: int = 0
    training: dict[str, int] = {}
    """By skill, from its past and from experience rolls; by category, from drill."""
    points: dict[str, int] = {}
    """The skill points put into each skill."""
    drain: dict[Stat, int] = {}
    gear: list[str] = []
    cash: int = 0
    """A spook's own money."""
    drill: str = ""
    drilled: int = 0
    """Days of drill since its last roll."""
    project: Project | None = None
    benched: bool = False
    jobs: int = 0
    downed: int = 0
    own: list[str] = []
    """What it came with, or bought with its own cash, and takes with it if it is let go."""
    perks: list[Perk] = []
    quirks: list[Quirk] = []
    """Those that it has earned. `people.quirks` adds the rest."""
    scars: list[Quirk] = []
    """Cured or not."""
    bonds: list[str] = []
    deeds: list[str] = []
    """The lines that tell what it has done."""
    faced: bool = False
    """Its history has come up."""
    written: list[str] = []
    """The programs that it wrote."""


class Purse(Struct):
    takings: int
    """All that the crew has been paid, from which its wealth level follows."""
    shift: int = 0
    """From the last big purchase or windfall."""
    advance: int = 0


class Offer(Struct, omit_defaults=True):
    id: int
    title: str
    pitch: str
    mission: str
    site: int
    target: int
    patron: int | None
    expires: int
    """The last day on which the crew can set out."""
    strength: int
    pay: int
    kind: OfferKind = "job"
    below: str = ""
    """The link under the site, if that is where the job is."""
    advance: int = 0
    windfall: bool = False
    loot: str = ""
    cased: bool = False
    """The crew has had a look at the site."""
    scheme: str = ""
    """The nemesis's operation that this job foils."""
    lieutenant: str = ""
    """Who is in charge there."""
    captives: list[str] = []
    """Those of the crew whom it is to free."""
    backup: int | None = None
    """The faction whose favour has been called in for it."""


class Underway(Struct):
    """A job that has begun and is not yet settled."""

    offer: Offer
    way: str
    squad: list[int]
    save: str = ""
    """The name of its fight in the player's saves."""
    bot: str = ""
    """Who commands the opposition."""
    decisions: list[Decision | None] = []
    """One for each step of the fight so far; None where the clock moved on."""
    check: int = 0
    """A checksum of the fight's header and of those steps."""
    origin: int = 0
    """A checksum of the header alone."""


class Chapter(Struct, frozen=True):
    day: int
    title: str
    pitch: str
    outcome: Literal["won", "lost", "withdrew"]
    squad: list[str]
    notes: list[Happening]
    save: str
    mission: str = ""
    reason: str = ""
    """Why its fight ended."""
    moments: list[Incident] = []


class Grave(Struct, frozen=True):
    name: str
    history: str
    rank: str
    epitaph: str
    job: int = 0
    """The number of its last job, from 1; 0 if that is not known."""
    fall: Incident | None = None
    deeds: list[str] = []
    mourners: list[str] = []
    perks: list[Perk] = []
    scars: list[Quirk] = []
    after: int = 0
    """For one who died a prisoner, the number of jobs done by then."""


class Prisoner(Struct):
    """One of the crew who was left behind, and is held until a certain day."""

    member: Member
    holder: int
    due: int
    job: int
    fall: Incident | None = None


class Lieutenant(Struct, omit_defaults=True):
    name: str
    escapes: int = 0
    downed: int = 0
    """How often it has been put out."""
    scars: list[Quirk] = []
    grudge: str = ""
    """The member who put it out."""
    back: int = 0
    """The day on which it is fit again."""
    fate: Literal["", "dead", "taken"] = ""
    deeds: list[str] = []


class Nemesis(Struct):
    head: str = ""
    stronghold: int = 0
    lieutenants: list[Lieutenant] = []
    launched: int = 0
    """How many operations it has begun."""
    next_move: int = 0
    """The day of its next operation."""
    assets: list[str] = []
    """What its operations have added to its stronghold."""
    record: list[Happening] = []


class Campaign(Struct):
    seed: int
    city: City
    purse: Purse
    day: int = 1
    pressure: int = 0
    blows: int = 0
    """Jobs won against the nemesis."""
    serial: int = 0
    """The last id given to a recruit or an offer."""
    nemesis: Nemesis = field(default_factory=Nemesis)
    favours: list[int] = []
    """The factions that owe the crew one, once for each."""
    prisoners: list[Prisoner] = []
    crew: list[Member] = []
    candidates: list[Member] = []
    stash: list[str] = []
    vehicle: str = ""
    crates: dict[str, Literal["full", "last"]] = {}
    """Rotary ammunition, by the class of gun."""
    stock: list[str] = []
    """What the sellers have, one of each, besides the staples."""
    episode: int | None = None
    """The member whose history has come up, until that is answered."""
    offers: list[Offer] = []
    bound: int | None = None
    """The offer whose advance the crew has taken."""
    tried: list[str] = []
    """The wares and recruits that have been rolled for since the last job."""
    credit_used: int = 0
    callers: list[int] = []
    sellers: list[str] = []
    bought: list[str] = []
    underway: Underway | None = None
    debriefed: bool = False
    """Whether the player has seen the news of the last job or, before any, the opening."""
    notes: list[Happening] = []
    """What has happened since the last job."""
    chronicle: list[Chapter] = []
    dead: list[Grave] = []
    slain: list[str] = []
    """The names of the enemies who have died."""
    ending: Ending | None = None
    stored_rules: StoredRules | None = None
    """None in a campaign that names no rules, which is played under the standard ones."""

    @property
    def rules(self) -> Ruleset:
        return STANDARD if self.stored_rules is None else restored(self.stored_rules)

    @property
    def enemy(self) -> Faction:
        return self.city.factions[self.city.nemesis]

    @property
    def jobs(self) -> int:
        return len(self.chronicle)

    @property
    def owned(self) -> list[str]:
        """The name of each thing in the stash or carried by the crew."""
        return [*self.stash, *(name for member in self.crew for name in member.gear)]

    def member(self, who: int) -> Member:
        return next(member for member in self.crew if member.id == who)

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def felt(self, points: int) -> int:
        """As much of a change in pressure as its limits allow."""
        return max(0, min(MOST_PRESSURE, self.pressure + points)) - self.pressure

    def press(self, points: int) -> None:
        self.pressure += self.felt(points)

    def note(self, text: str, tone: str = "", working: str = "", *, minor: bool = False) -> None:
        self.notes.append(Happening(text, tone, working, minor))
