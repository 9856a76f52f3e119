"""Every subject's wording, gathered."""

from game.explain.chores import Chore, Listing
from game.explain.core.wording import WORDING as CORE
from game.explain.gunfire.wording import WORDING as GUNFIRE
from game.explain.jobs.wording import WORDING as JOBS
from game.explain.magic.wording import WORDING as MAGIC
from game.explain.melee.wording import WORDING as MELEE
from game.explain.net.wording import WORDING as NET
from game.explain.space.wording import WORDING as SPACE
from game.explain.stealth.wording import WORDING as STEALTH
from game.explain.vehicles.wording import WORDING as VEHICLES
from game.explain.wording import Gloss
from game.model.events import Did
from game.model.scene import Scene, View
from game.rules.vehicles.riding import is_in_flames

SUBJECTS = (JOBS, CORE, SPACE, STEALTH, VEHICLES, NET, MELEE, GUNFIRE, MAGIC)
"""In the order in which their chores are listed."""

TESTS = {name: test for subject in SUBJECTS for name, test in subject.tests.items()}
OCCASIONS = {key: test for subject in SUBJECTS for key, test in subject.occasions.items()}
TERMS = {term: text for subject in SUBJECTS for term, text in subject.terms.items()}
ATTACKS = {mode: attack for subject in SUBJECTS for mode, attack in subject.attacks.items()}
DEEDS = {deed: phrase for subject in SUBJECTS for deed, phrase in subject.deeds.items()}
NOTES = {
    deed: Gloss(topic, text)
    for subject in SUBJECTS
    for topic, notes in subject.notes.items()
    for deeds, text in notes.items()
    for deed in deeds.split(", ")
}


def words_of(scene: Scene, deed: Did) -> str:
    """One who lies in a burning wreck is not promised the seconds that its bleeding would leave it."""
    burns = deed.deed == "bleeds" and is_in_flames(scene, deed.who)
    return "is bleeding, in the flames" if burns else DEEDS[deed.deed].text


def offered(view: View, who: int, *listings: Listing) -> list[Chore]:
    """What a fighter is offered under each of these keys in turn."""
    found: list[Chore] = []
    for listing in listings:
        sources = (subject.offers[listing] for subject in SUBJECTS if listing in subject.offers)
        found += sorted((chore for source in sources for chore in source(view, who)), key=lambda chore: chore.last)
    return found
