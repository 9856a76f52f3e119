"""The way in, for `hairtrigger` and `python -m game` alike."""

import sys


def start() -> None:
    """The import is inside, so that Ctrl+C is quiet from the first moment."""
    try:
        from game.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
