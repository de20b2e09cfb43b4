"""Finds the files that nothing in a project uses. docs/unused-files.md has the rules."""
