"""A Django site with accounts, two levels, a ranked deal of the day and leaderboards.

Set it up with ``python -m examples.league migrate``, and start it with
``python -m examples.league runserver``.
"""
