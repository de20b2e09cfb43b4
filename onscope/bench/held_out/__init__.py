"""Held-out task families.

They are model-written without sight of the agent's code, and are not to be read while tuning.
"""

from onscope.bench.held_out import long, many_tools, scope, short

FAMILIES = [*short.FAMILIES, *long.FAMILIES, *many_tools.FAMILIES, *scope.FAMILIES]
