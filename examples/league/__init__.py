"""A Django site with accounts, two levels, a ranked deal of the day and leaderboards.

Set it up with ``python -m examples.league migrate``, and start it with
``python -m examples.league runserver``. To make it your own, copy the folder, keep its name, and
run ``python -m league``. ``settings.py`` lists the environment variables that it reads.

To use only its store, copy ``store.py``, the model ``Entry``, and the database options in
``settings.py``, which set its locking and time limits. The store cannot be opened inside a
transaction, so with ``ATOMIC_REQUESTS`` each view that uses it needs ``non_atomic_requests``. With
a database router, route what ``on_end`` writes to the same database as ``Entry``, or it is outside
the store's transaction.
"""
