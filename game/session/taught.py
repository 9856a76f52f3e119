"""What the player has been taught: small files of names, one a line, in the player's folder."""

from contextlib import suppress

from game.model.home import home

MOST_BYTES = 2**16


def recall(subject: str) -> set[str]:
    """A file that cannot be read counts as empty."""
    try:
        with (home() / f"{subject}.txt").open(encoding="utf-8", errors="replace") as file:
            return set(file.read(MOST_BYTES).splitlines())
    except OSError:
        return set()


def remember(subject: str, name: str) -> None:
    """Add a name by appending, so that two copies of the game lose nothing.

    A failure is ignored, as it only means that the thing is taught again.
    """
    if name not in recall(subject):
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            with (home() / f"{subject}.txt").open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{name}\n")
