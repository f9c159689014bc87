"""The two kinds of policy, and those that are built in."""
