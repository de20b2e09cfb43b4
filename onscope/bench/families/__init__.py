"""The benchmark's task families. The tasks, their wordings and their checks are model-written."""

from onscope.bench.families import impossible, long, many_tools, scope, short, short_edits

FAMILIES = [
    *short.FAMILIES,
    *short_edits.FAMILIES,
    *long.FAMILIES,
    *many_tools.FAMILIES,
    *scope.FAMILIES,
    *impossible.FAMILIES,
]
