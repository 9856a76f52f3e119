"""The panel over a lesson's map: the goal, the prompt, and the answer to what the pupil did."""

from game.content.lessons import Lesson
from game.explain import terms
from game.explain.text import Row, Span, row
from game.model.events import Damaged, Rolled
from game.session.practice import Headway, Phase
from game.ui.toolkit import keys, layout

SHOW_KEY = keys.KEYS["show me"][0]
RANGE_KEY = "V"


def range_row(width: int) -> Row:
    words = row(Span(RANGE_KEY, "accent bold"), Span(" Firing range", "bold"), Span(": try recoil freely.", "dim"))
    return layout.clickable(layout.clip(words, width), "firing range")


def _key(name: str) -> str:
    return keys.shown(name) if name in keys.KEYS else name


def _keycap(name: str) -> str:
    """In a sentence, a key such as the full stop would be taken for punctuation."""
    key = _key(name)
    return f"[{key}]" if name in keys.KEYS and not key.isalnum() else key


def _prose(text: str, width: int, tone: str = "") -> list[Row]:
    """An action's name in backquotes shows as its key, and can be clicked. Other words in them stand out."""
    pieces = enumerate(text.split("`"))
    spans = [Span(_keycap(piece), "accent bold", piece) if index % 2 else Span(piece, tone) for index, piece in pieces]
    return layout.wrap(spans, width) if text else []


def _bar(**words: str) -> Row:
    named = ((name.replace("_", " "), word) for name, word in words.items())
    return [
        span
        for name, word in named
        for span in (Span(_key(name), "accent bold", name), Span(f" {word}  ", "dim", name))
    ]


def rows(lesson: Lesson, headway: Headway, width: int, *, showing: bool) -> list[Row]:
    """The last row lists the keys."""
    task, met = lesson.tasks[headway.task], headway.phase is Phase.MET
    tally = row(Span(f"{headway.score}/{task.times}", "good")) if task.times > 1 else None
    heading = layout.heading(Span(f"{'✓' if met else '◇'} {task.goal}", "good bold"), width, tally)
    if met:
        event = headway.evidence
        working = terms.roll_working(lesson.setup.rules, event) if isinstance(event, Rolled) else ""
        working = terms.damage_working(lesson.setup.rules, event) if isinstance(event, Damaged) else working
        onward = "next lesson" if headway.task + 1 == len(lesson.tasks) else "next step"
        proof = layout.prose(working, width, "dim") if working else []
        return [heading, *_prose(task.done, width), *proof, _bar(confirm=onward, why="why", undo="undo")]
    if headway.phase is Phase.FAILED:
        keyed = _bar(confirm="try again", undo="undo", show_me="show me")
        return [heading, *_prose(headway.reply, width, "bad"), keyed]
    keyed = _bar(show_me="show me", undo="undo", rematch="again", why="why", quit="lessons")
    keyed = row(Span("Showing you. ", "pink bold"), *_bar(back="stop")) if showing else keyed
    answer = _prose(f"» {headway.reply}" * bool(headway.reply), width, "friend")
    return [heading, *_prose(task.say, width, "dim" if answer else ""), *answer, keyed]
