"""One game as a person plays it: the value `Play`, and the pure function `act`.

The engine knows the cards. This adds a clock, help, undo and redo. Nothing here reads a real clock:
every function that needs the time is given `now`, which counts from that clock's epoch.

Only this folder reads a play's private fields. The rest of the library uses the functions in
`play.py`.
"""
