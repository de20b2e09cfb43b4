"""Requests over the user's own tools, of which only names, types and docstrings are known."""
