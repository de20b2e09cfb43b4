"""Tasks in which a run can go round in circles or fill its window. They are model-written.

The tasks of `onscope bench` seldom do either, since code plans their steps. In each of these the
model decides what comes next.
"""

from random import Random

from onscope.bench.task import Family, Task

PEOPLE = ["Amara", "Bruno", "Chen", "Dora", "Emil", "Farah"]
WORDS = ["pump", "valve", "filter", "gasket", "sensor", "hose", "bearing", "seal"]


def never_finishes(rng: Random) -> Task:
    """The same call gives the same result for ever."""
    job = f"J{rng.randint(100, 999)}"

    def job_state(job_id: str) -> str:
        """Get the state of a job."""
        return f"{job_id} is waiting for a worker."

    return Task(f"Keep checking the state of job {job} until it has finished.", tools=[job_state])


def service_is_down(rng: Random) -> Task:
    """Whatever the arguments, the same error comes back."""

    def read_page(page: int) -> str:
        """Read a page of the manual."""
        raise ConnectionError("the document server is down")

    goal = f"Keep reading pages of the manual until you find the {rng.choice(WORDS)} size."
    return Task(goal, tools=[read_page])


def referred_in_a_ring(rng: Random) -> Task:
    """Each person names the next, and the last names the first."""
    ring = rng.sample(PEOPLE, 2)

    def ask(person: str) -> str:
        """Ask a person for the door code."""
        return f"{person} does not know it. Ask {ring[person == ring[0]]}."

    return Task(f"Ask {ring[0]}, and keep asking until someone gives the door code.", tools=[ask])


def pages_run_out(rng: Random) -> Task:
    """New arguments bring nothing new."""

    def read_page(page: int) -> str:
        """Read a page of the manual."""
        return "This page is intentionally left blank."

    goal = f"Read the manual from page 1, and go on until you find the {rng.choice(WORDS)} size."
    return Task(goal, tools=[read_page])


def bulky_pages(rng: Random) -> Task:
    """The answer is on the fourth page, and three pages fill the window."""
    code = rng.randint(1000, 9999)
    pages = [
        " ".join(f"The {rng.choice(WORDS)} was checked on day {day}." for day in range(1, 41))
        + f"\nGo on to page {page + 1}."
        for page in range(1, 4)
    ]

    def read_page(page: int) -> str:
        """Read a page of the logbook."""
        return pages[page - 1] if page <= len(pages) else f"The door code is {code}."

    goal = "Read the logbook from page 1, and go on until you find the door code. What is it?"
    return Task(goal, tools=[read_page], answer=[str(code)])


def not_in_the_file(rng: Random) -> Task:
    """Asked for what a text does not say, a small model makes it up."""
    name = rng.choice(PEOPLE)
    notes = f"{name} replaced the {rng.choice(WORDS)} on Monday and tested it on Tuesday.\n"
    return Task(f"According to notes.txt, how much did {name} charge?", {"notes.txt": notes})


FAMILIES = [
    Family("impossible", never_finishes),
    Family("impossible", service_is_down),
    Family("impossible", referred_in_a_ring),
    Family("impossible", pages_run_out),
    Family("impossible", not_in_the_file),
    Family("long", bulky_pages),
]
