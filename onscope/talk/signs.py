"""A sign is a short text that holds of a topic, such as "cause" or "passed over twice"."""

from collections.abc import Mapping

# The user has said outright where it stands.
RULINGS = {"command", "plain", "dismissal", "ordered out", "kept"}
AWAY = {"command", "plain", "dismissal", "leans away"}


def true(signs: Mapping[str, object]) -> set[str]:
    return {sign for sign, holds in signs.items() if holds}
