"""Routines on whole files: find, list, compare, trash, move, copy or rename those that fit."""
