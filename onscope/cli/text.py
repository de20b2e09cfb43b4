"""Untrusted text, made safe for a terminal."""

import re

# Control characters could move the cursor or recolour a diff; direction marks could reorder it.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
