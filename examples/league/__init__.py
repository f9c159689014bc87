"""A Django site with accounts, its own level, a ranked deal of the day and a leaderboard.

Set it up with ``python -m examples.league migrate --run-syncdb``, and start it with
``python -m examples.league runserver``.
"""
