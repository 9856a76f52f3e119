"""The error that is the user's to mend."""

from collections.abc import Callable


class BadInput(Exception):
    """One or more lines, each naming a file, a place in it and a cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def fault_of(attempt: Callable[[str], object]) -> Callable[[str], str | None]:
    """A check of typed text, which gives the complaint that an attempt raises, if it raises one."""

    def check(text: str) -> str | None:
        try:
            attempt(text)
        except BadInput as error:
            return str(error)
        return None

    return check
