"""The error that is the user's to mend."""

from collections.abc import Callable
from typing import NamedTuple


class Complaint(NamedTuple):
    """One line of a `BadInput`, in two parts, for a screen that has already shown where the fault is."""

    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}" if self.where else self.cause


class BadInput(Exception):
    """One or more lines, each naming a file, a place in it and a cause."""

    def __init__(self, *problems: str | Complaint) -> None:
        self.complaints = tuple(Complaint("", each) if isinstance(each, str) else each for each in problems)
        self.problems = tuple(map(str, problems))
        super().__init__("\n".join(self.problems))

    @property
    def cause(self) -> str:
        return self.complaints[0].cause


def fault_of(attempt: Callable[[str], object]) -> Callable[[str], str | None]:
    """A check of typed text, which gives the complaint that an attempt raises, if it raises one."""

    def check(text: str) -> str | None:
        try:
            attempt(text)
        except BadInput as error:
            return str(error)
        return None

    return check
