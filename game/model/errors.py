"""The error that is the user's to mend."""


class BadInput(Exception):
    """One or more lines, each naming a file, a place in it and a cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
