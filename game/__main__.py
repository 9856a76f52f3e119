"""`python -m game` is the same as `hairtrigger`."""

from game.cli.main import main

if __name__ == "__main__":
    main()
