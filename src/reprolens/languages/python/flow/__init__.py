"""Follows a script from its first statement, with the values that can be known without running it."""
