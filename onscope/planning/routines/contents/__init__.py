"""Routines on what a file holds: its lines, rows, objects or sections."""
