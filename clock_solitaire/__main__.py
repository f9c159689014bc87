"""``python -m clock_solitaire``."""

from ._cli import run

if __name__ == "__main__":
    run()
