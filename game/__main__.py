"""The way in, for `hairtrigger` and `python -m game` alike."""

import os
import sys


def start() -> None:
    """The import is inside, so that Ctrl+C is quiet from the first moment."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts threads for sums that the game never does.
    os.environ.setdefault("PYTHONSAFEPATH", "1")  # Or a worker would import any `signal.py` in the current folder.
    try:
        from game.cli import loading

        with loading.for_good():
            from game.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
