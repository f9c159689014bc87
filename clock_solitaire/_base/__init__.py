"""Errors, and checks of arguments and of data."""
