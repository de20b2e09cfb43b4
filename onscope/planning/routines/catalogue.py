"""The routines, in the order in which they are tried. A new one goes into `ROUTINES`."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product

from onscope.errors import ToolError
from onscope.planning.routines import jobs
from onscope.planning.routines.contents import (
    in_place,
    into_a_file,
    questions,
    splitting,
    templates,
)
from onscope.planning.routines.files import (
    comparing,
    finding,
    listing,
    one_file,
    refiling,
    sorting_out,
    stamping,
)
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups import touch_up
from onscope.state import Want
from onscope.tools.toolbox import Toolbox

ROUTINES: list[Callable[[Request], Want | None]] = [
    comparing.comparing,
    templates.from_template,
    splitting.splitting,
    splitting.converting_each,
    into_a_file.extracting,
    questions.question,
    touch_up,
    in_place.in_place,
    into_a_file.into_a_file,
    one_file.one_file,
    finding.about_files,
    finding.by_a_word,
    sorting_out.by_meaning,
    sorting_out.by_extension,
    refiling.refiling,
    stamping.stamping,
    listing.list_of_files,
]


def routine_for(request: Request, toolbox: Toolbox) -> Want | None:
    """The first that fits the request as it stands, or else with "my notes" taken for notes/."""
    marked = request.with_folders_marked()
    for version, routine in product(
        [request] if marked == request else [request, marked], ROUTINES
    ):
        with suppress(ToolError, OSError):  # the tool that is tried instead will say what is wrong
            want = routine(version)
            if want and (want.destinations or version.is_covered_by(want.calls)):
                calls = jobs.assigned(want.calls, toolbox)
                return None if calls is None else want.but(calls=calls)
    return None
