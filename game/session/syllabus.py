"""The lessons that there are, shipped and the player's own, and which have been learnt."""

import os
from pathlib import Path

from game.content import lessons
from game.content.entry import match, unknown
from game.content.lessons import Lesson
from game.explain.glossary import term_names
from game.explain.subjects import TESTS
from game.model.errors import BadInput
from game.model.home import own_files
from game.model.rulings import FREE_TEST, SECRET_TEST
from game.session import taught

FOLDER = "lessons"
SUBJECT = "lessons-done"
OWN = "own/"
"""Goes before the name of a lesson that is not shipped, so that it is never taken for one."""


def load(path: Path) -> Lesson:
    """A lesson may wait for any test that a subject has words for, except those that only a referee calls for."""
    return lessons.load(path, [name for name in TESTS if name not in (FREE_TEST, SECRET_TEST)], term_names())


def _own(path: Path) -> Lesson:
    lesson = load(path)
    return lesson._replace(name=OWN + lesson.name)


def gather() -> tuple[list[Lesson], list[BadInput]]:
    """The shipped lessons in order, then the player's; and what is wrong with those that cannot be read."""
    own, problems = [], []
    for path in own_files(FOLDER):
        try:
            own.append(_own(path))
        except BadInput as error:
            problems.append(error)
    groups = (map(load, lessons.shipped()), own)
    return [lesson for group in groups for lesson in sorted(group, key=lambda lesson: lesson.number)], problems


def find(name: str) -> Lesson:
    """By its path, its name, its place in the list, its title, or the rule that it is the first to teach."""
    if os.path.isfile(name) or name.endswith(".toml"):  # noqa: PTH113 - Path.is_file raises on a long name
        return _own(Path(name))
    own = {OWN + path.stem: path for path in own_files(FOLDER)}
    paths = {path.stem: path for path in lessons.shipped()} | own
    if found := match(name, paths) or match(OWN + name, paths):
        return (_own if found in own else load)(paths[found])
    listed = gather()[0]
    known = {word: lesson for lesson in reversed(listed) for word in (lesson.rule, lesson.setup.title) if word}
    known |= {str(number): lesson for number, lesson in enumerate(listed, 1)}
    if (found := match(name, known)) is None:
        raise BadInput(f"{name}: no such file, and an {unknown('lesson', name, paths)}")
    return known[found]


def learnt() -> set[str]:
    return taught.recall(SUBJECT)


def mark_learnt(lesson: Lesson) -> None:
    taught.remember(SUBJECT, lesson.name)
