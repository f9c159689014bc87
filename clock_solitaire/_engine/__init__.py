"""The game itself. To follow a move, read ``transitions`` and then ``state``."""
