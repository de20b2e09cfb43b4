"""A lending library's desk: 30 tools of its own, and no file tools.

    python examples/library_desk.py "Who wrote Kokoro?"

The model is shown at most five of the tools at a time. Those that change something ask first.
The library lives in memory, so each run starts from the same shelves.
"""

import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from tempfile import TemporaryDirectory

from onscope import Agent, ToolError, tool
from onscope.result import Approval
from onscope.tools.tool import ToolLike

LOAN = timedelta(days=21)
FINE_CENTS_A_DAY = 20


@dataclass
class Book:
    author: str
    year: int
    genre: str
    shelf: str
    borrower: str = ""
    due: date | None = None
    holds: list[str] = field(default_factory=list)


@dataclass
class Member:
    email: str
    phone: str = "unknown"
    cents_owed: int = 0


BOOKS = {
    "Kokoro": Book("Natsume Soseki", 1914, "novel", "B2"),
    "Botchan": Book("Natsume Soseki", 1906, "novel", "B2", "Mei", date.today() - timedelta(4)),
    "Dracula": Book("Bram Stoker", 1897, "horror", "C1", "Omar", date.today() + timedelta(9)),
    "Walden": Book("Henry Thoreau", 1854, "essay", "E4"),
}
MEMBERS = {
    "Mei": Member("mei@example.org", "555-0101", 150),
    "Omar": Member("omar@example.org", "555-0102"),
}
ROOMS = {"Cedar": "", "Maple": "Omar"}  # and who has each today
EVENTS: dict[str, list[str]] = {"Poetry night": ["Mei"], "Story hour": []}

TOOLS: list[ToolLike] = []


def looks(function: ToolLike) -> None:
    TOOLS.append(tool(read_only=True)(function))


def changes(function: ToolLike) -> None:
    TOOLS.append(tool()(function))


def known(name: str, among: Collection[str]) -> str:
    """The error lists what there is, so that a small model can correct itself."""
    for key in among:
        if key.lower() == name.strip().lower():
            return key
    raise ToolError(f"There is no {name}. Use one of: {', '.join(among)}.")


def book(title: str) -> Book:
    return BOOKS[known(title, BOOKS)]


def member(name: str) -> Member:
    return MEMBERS[known(name, MEMBERS)]


def days_late(lent: Book) -> int:
    return max(0, (date.today() - lent.due).days) if lent.due else 0


@looks
def list_titles() -> list[str]:
    """List every book in the catalogue."""
    return list(BOOKS)


@looks
def author_of(title: str) -> str:
    """Get who wrote a book."""
    return book(title).author


@looks
def publication_year(title: str) -> int:
    """Get when a book was published."""
    return book(title).year


@looks
def shelf_of(title: str) -> str:
    """Get where a book is shelved."""
    return f"shelf {book(title).shelf}"


@looks
def books_by_author(author: str) -> list[str]:
    """List an author's books."""
    return [title for title, each in BOOKS.items() if author.lower() in each.author.lower()]


@looks
def books_in_genre(genre: str) -> list[str]:
    """List the books of a genre, such as horror."""
    return [title for title, each in BOOKS.items() if each.genre in genre.lower()]


@looks
def availability(title: str) -> str:
    """Say if a book is available, or who has it."""
    return f"on loan to {who}" if (who := book(title).borrower) else "available"


@looks
def due_date(title: str) -> str:
    """Get when a borrowed book is due back."""
    return str(book(title).due or "not on loan")


@looks
def overdue_titles() -> list[str]:
    """List the books that are late."""
    return [title for title, each in BOOKS.items() if days_late(each)]


@looks
def waiting_list(title: str) -> list[str]:
    """List who has a hold on a book."""
    return book(title).holds


@looks
def list_members() -> list[str]:
    """List the library's members."""
    return list(MEMBERS)


@looks
def email_address(name: str) -> str:
    """Get a member's email address."""
    return member(name).email


@looks
def phone_number(name: str) -> str:
    """Get a member's phone number."""
    return member(name).phone


@looks
def loans_of(name: str) -> list[str]:
    """List the books that a member has borrowed."""
    return [title for title, each in BOOKS.items() if each.borrower == known(name, MEMBERS)]


@looks
def fine_owed(name: str) -> str:
    """Get how much a member owes."""
    return f"{member(name).cents_owed / 100:.2f} euros"


@looks
def free_rooms() -> list[str]:
    """List the study rooms that are free today."""
    return [room for room, holder in ROOMS.items() if not holder]


@looks
def list_events() -> list[str]:
    """List the coming events."""
    return list(EVENTS)


@looks
def attendees(event: str) -> list[str]:
    """List who is coming to an event."""
    return EVENTS[known(event, EVENTS)]


@changes
def lend_book(title: str, name: str) -> str:
    """Lend a book to a member."""
    if (lent := book(title)).borrower:
        raise ToolError(f"{title} is on loan. Use place_hold.")
    lent.borrower, lent.due = known(name, MEMBERS), date.today() + LOAN
    return f"Lent until {lent.due}"


@changes
def check_in(title: str) -> str:
    """Take back a returned book."""
    if not (lent := book(title)).borrower:
        raise ToolError(f"{title} is not on loan.")
    late = days_late(lent)
    member(lent.borrower).cents_owed += late * FINE_CENTS_A_DAY
    lent.borrower, lent.due = "", None
    return f"Back, {late} days late"


@changes
def renew_loan(title: str) -> str:
    """Renew or extend the loan of a book."""
    if not (lent := book(title)).due or lent.holds:
        raise ToolError(f"{title} is not on loan, or somebody is waiting for it.")
    lent.due = date.today() + LOAN
    return f"Renewed until {lent.due}"


@changes
def place_hold(title: str, name: str) -> str:
    """Put a member on a book's waiting list."""
    book(title).holds.append(known(name, MEMBERS))
    return f"Number {len(book(title).holds)} in the queue"


@changes
def cancel_hold(title: str, name: str) -> str:
    """Take a member off a book's waiting list."""
    book(title).holds.remove(known(name, book(title).holds))
    return "Hold cancelled"


@changes
def reshelve(title: str, shelf: str) -> str:
    """Give a book another shelf."""
    book(title).shelf = shelf
    return f"{title} is on shelf {shelf}"


@changes
def register_member(name: str, email: str) -> str:
    """Enrol a new member."""
    if name in MEMBERS:
        raise ToolError(f"{name} is a member already.")
    MEMBERS[name] = Member(email)
    return f"{name} is a member"


@changes
def change_phone(name: str, phone: str) -> str:
    """Give a member a new phone number."""
    member(name).phone = phone
    return f"{name} has the number {phone}"


@changes
def waive_fine(name: str) -> str:
    """Let a member off their fine."""
    member(name).cents_owed = 0
    return f"{name} owes nothing"


@changes
def reserve_room(room: str, name: str) -> str:
    """Reserve a study room for today."""
    if holder := ROOMS[known(room, ROOMS)]:
        raise ToolError(f"{holder} has that room. Use free_rooms.")
    ROOMS[known(room, ROOMS)] = known(name, MEMBERS)
    return f"{room} is reserved for {name}"


@changes
def release_room(room: str) -> str:
    """Cancel a study room's reservation."""
    ROOMS[known(room, ROOMS)] = ""
    return f"{room} is free"


@changes
def sign_up(event: str, name: str) -> str:
    """Sign a member up for an event."""
    EVENTS[known(event, EVENTS)].append(known(name, MEMBERS))
    return f"{name} is signed up"


def ask(approval: Approval) -> bool:
    return input(f"{approval.tool} {approval.preview}\nGo ahead? [y/N] ").lower() == "y"


def main(request: str) -> None:
    with TemporaryDirectory() as folder:  # it holds only the checkpoints
        print(Agent(TOOLS, workspace=folder, approve=ask).run(request).answer)


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]) or "Who wrote Kokoro?")
