"""A card app in React, with the game as one of its tabs.

After ``npm install``, run it with ``python -m examples.card_app``.
"""
