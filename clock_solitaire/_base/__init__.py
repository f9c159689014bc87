"""Errors, and checks of arguments."""
