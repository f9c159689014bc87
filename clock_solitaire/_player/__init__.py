"""One player's games and results: the value `Player`, and the pure function `apply`.

A player has one game *in progress*. To deal, or to go back to another game, is to *turn to* that
game, and the last one is then *put aside*. A game that is put aside has a stopped clock, and counts
in the statistics as it stands. A ranked game's clock cannot stop, so to put it aside is to give it
up. That happens only when a command says that the player means to.

`Profile` and `web.Games` change a player only through `apply`, so they cannot disagree.
"""
