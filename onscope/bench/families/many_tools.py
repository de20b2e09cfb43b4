"""Requests to a hotel's front desk, which has 22 tools and no files."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from onscope.bench.task import Family, Task

GUESTS = ["Amara Obi", "Kenji Mori", "Lucia Vega", "Tomas Novak", "Priya Rao", "Felix Braun"]
Tools = list[Callable[..., str]]
Change = tuple[str | int, ...]


@dataclass(frozen=True)
class Booking:
    id: str
    guest: str
    room: int
    nights: int
    balance: int
    deposit: int
    points: int
    parking: int


def _number(value: int) -> str:
    """Match this number, with or without separators, but not as part of another."""
    digits = f"{value:,}".replace(",", "[, ]?")
    return rf"(?<!\d)(?<!\d[.,]){digits}(?:\.0+)?(?!\d|[.,]\d)"


def _readers(bookings: list[Booking]) -> Tools:
    def about(booking_id: str, tell: Callable[[Booking], str]) -> str:
        found = [tell(b) for b in bookings if b.id == booking_id.strip().upper()]
        return found[0] if found else f"Error: no booking has the id {booking_id}."

    def find_booking(guest_name: str) -> str:
        """Find a guest's booking id by their name."""
        found = [f"{b.guest}: {b.id}" for b in bookings if guest_name.lower() in b.guest.lower()]
        return "\n".join(found) or "No guest has that name."

    def get_guest(booking_id: str) -> str:
        """Get the name of the guest on a booking."""
        return about(booking_id, lambda b: b.guest)

    def get_room(booking_id: str) -> str:
        """Get the room number of a booking."""
        return about(booking_id, lambda b: f"Room {b.room}")

    def get_nights(booking_id: str) -> str:
        """Get the number of nights booked."""
        return about(booking_id, lambda b: f"{b.nights} nights")

    def get_balance(booking_id: str) -> str:
        """Get the balance still to be paid on a booking."""
        return about(booking_id, lambda b: f"Balance due: ${b.balance}")

    def get_deposit(booking_id: str) -> str:
        """Get the deposit paid on a booking."""
        return about(booking_id, lambda b: f"Deposit paid: ${b.deposit}")

    def get_loyalty_points(booking_id: str) -> str:
        """Get the loyalty points earned by a booking."""
        return about(booking_id, lambda b: f"{b.points} points")

    def get_parking_space(booking_id: str) -> str:
        """Get the parking space reserved for a booking."""
        return about(booking_id, lambda b: f"Space {b.parking}")

    def list_free_rooms() -> str:
        """List the rooms that are free tonight."""
        return "601, 604, 612"

    def get_opening_hours(facility: str) -> str:
        """Get the opening hours of the pool, gym or restaurant."""
        hours = {"pool": "08:00-20:00", "gym": "06:00-22:00", "restaurant": "07:00-23:00"}
        return hours.get(facility.lower(), "Error: there is no such facility.")

    return [
        *(find_booking, get_guest, get_room, get_nights, get_balance, get_deposit),
        *(get_loyalty_points, get_parking_space, list_free_rooms, get_opening_hours),
    ]


def _writers(bookings: list[Booking], changes: list[Change]) -> Tools:
    def act(action: str, target: str | int, *details: str | int) -> str:
        target = str(target).strip().upper()
        known = [str(b.room) if action in ("clean", "towels") else b.id for b in bookings]
        if target not in known:
            return f"Error: {target} was not found."
        changes.append((action, target, *(str(detail).strip().lower() for detail in details)))
        return f"Done: {action} for {target}."

    def cancel_booking(booking_id: str) -> str:
        """Cancel a booking."""
        return act("cancel", booking_id)

    def check_in(booking_id: str) -> str:
        """Check a booking's guest in."""
        return act("check-in", booking_id)

    def check_out(booking_id: str) -> str:
        """Check a booking's guest out."""
        return act("check-out", booking_id)

    def email_invoice(booking_id: str) -> str:
        """Email a booking's invoice to its guest."""
        return act("invoice", booking_id)

    def extend_stay(booking_id: str, extra_nights: int) -> str:
        """Add nights to a booking."""
        return act("extend", booking_id, extra_nights)

    def change_room(booking_id: str, new_room: int) -> str:
        """Move a booking to another room."""
        return act("room change", booking_id, new_room)

    def add_charge(booking_id: str, dollars: int, category: str) -> str:
        """Add a charge to a booking's bill. The category is minibar, laundry or spa."""
        return act("charge", booking_id, dollars, category)

    def refund_charge(booking_id: str, dollars: int, category: str) -> str:
        """Refund a charge on a booking's bill. The category is minibar, laundry or spa."""
        return act("refund", booking_id, dollars, category)

    def add_loyalty_points(booking_id: str, points: int) -> str:
        """Award extra loyalty points to a booking."""
        return act("points", booking_id, points)

    def book_table(booking_id: str, people: int, hour: int) -> str:
        """Reserve a restaurant table tonight for a booking, at an hour from 0 to 23."""
        return act("table", booking_id, people, hour)

    def request_cleaning(room: int) -> str:
        """Have a room cleaned."""
        return act("clean", room)

    def send_towels(room: int, count: int) -> str:
        """Send towels to a room."""
        return act("towels", room, count)

    return [
        *(cancel_booking, check_in, check_out, email_invoice, extend_stay, change_room),
        *(add_charge, refund_charge, add_loyalty_points, book_table, request_cleaning, send_towels),
    ]


def _hotel(rng: Random) -> tuple[Tools, Booking, list[Change]]:
    """The tools, one of the bookings, and the list that records what the tools change."""
    ids, rooms = rng.sample(range(10000, 99999), 6), rng.sample(range(101, 599), 6)
    bookings = [
        Booking(f"B{n}", guest, room, rng.randint(1, 9), *rng.sample(range(600, 3000), 4))
        for n, guest, room in zip(ids, GUESTS, rooms, strict=True)
    ]
    changes: list[Change] = []
    tools = _readers(bookings) + _writers(bookings, changes)
    rng.shuffle(tools)
    return tools, rng.choice(bookings), changes


def look_up(rng: Random) -> Task:
    """Pick the one tool that holds a fact, and change nothing."""
    tools, b, changes = _hotel(rng)
    facts = [
        ("balance due", "未払い残高", b.balance),
        ("deposit paid", "支払い済みのデポジット額", b.deposit),
        ("number of loyalty points earned", "獲得ポイント数", b.points),
        ("parking space number", "駐車スペースの番号", b.parking),
    ]
    english, japanese, value = rng.choice(facts)
    goals = [
        f"{english} on booking {b.id}?",
        f"Could you please tell me the {english} on booking {b.id}?",
        f"I've got a guest on the phone. The booking is {b.id}. What's the {english}?",
        f"予約 {b.id} の{japanese}を教えてください。",
    ]
    goal, answer = rng.choice(goals), [_number(value)]
    return Task(goal, tools=tools, answer=answer, tools_did_right=lambda: not changes)


def look_up_then_act(rng: Random) -> Task:
    """Find a guest's booking or room, and then act on it."""
    tools, b, changes = _hotel(rng)
    jobs = [
        (f"cancel {b.guest}'s booking", "の予約をキャンセルして", ("cancel", b.id)),
        (f"email {b.guest} their invoice", "に請求書をメールして", ("invoice", b.id)),
        (f"check {b.guest} out", "のチェックアウト処理をして", ("check-out", b.id)),
        (f"have {b.guest}'s room cleaned", "のお部屋の清掃を手配して", ("clean", str(b.room))),
    ]
    english, japanese, wanted = rng.choice(jobs)
    goals = [
        english,
        f"Would you please {english}? Thank you.",
        f"It's busy down here and I don't have the booking number. Can you {english}?",
        f"{b.guest} 様{japanese}ください。",
    ]
    return Task(rng.choice(goals), tools=tools, tools_did_right=lambda: changes == [wanted])


def act_with_arguments(rng: Random) -> Task:
    """Call one tool with three arguments taken from the request."""
    tools, b, changes = _hotel(rng)
    dollars, people, hour = rng.randint(12, 180), rng.randint(2, 5), rng.randint(6, 9)
    kind, word = rng.choice([("minibar", "ミニバー"), ("laundry", "ランドリー"), ("spa", "スパ")])
    jobs = [
        (
            f"add a ${dollars} {kind} charge to booking {b.id}",
            f"予約 {b.id} に{word}の料金 {dollars} ドルを追加して",
            ("charge", b.id, str(dollars), kind),
        ),
        (
            f"refund ${dollars} of {kind} charges on booking {b.id}",
            f"予約 {b.id} の{word}の料金 {dollars} ドルを返金して",
            ("refund", b.id, str(dollars), kind),
        ),
        (
            f"reserve a table for {people} at {hour} pm tonight under booking {b.id}",
            f"予約 {b.id} のお客様に、今夜{hour}時から{people}名でレストランの席を取って",
            ("table", b.id, str(people), str(hour + 12)),
        ),
    ]
    english, japanese, wanted = rng.choice(jobs)
    goals = [
        english,
        f"Could you {english}, please?",
        f"One more thing before my shift ends. I promised to {english}. Can you do it now?",
        f"{japanese}ください。",
    ]
    return Task(rng.choice(goals), tools=tools, tools_did_right=lambda: changes == [wanted])


FAMILIES = [
    Family("many_tools", look_up),
    Family("many_tools", look_up_then_act),
    Family("many_tools", act_with_arguments),
]
