"""Requests to a smart home that has many tools and no files."""

from collections.abc import Callable
from random import Random

from onscope.bench.held_out.common import number, wording
from onscope.bench.task import Family, Task

ROOMS = {"kitchen": "キッチン", "bedroom": "寝室", "study": "書斎", "garage": "ガレージ"}


class Home:
    """Seeded readings, the tools over them, and a record of every change that was asked for."""

    def __init__(self, rng: Random) -> None:
        self.changes: set[tuple[str, str, object]] = set()
        # Readings lie in a band narrower than its floor, so none equals a difference of two.
        self.energy = dict(zip(ROOMS, rng.sample(range(300, 590, 13), 4), strict=True))
        self.today = {room: rng.randint(1, 9) for room in ROOMS}
        self.degrees = {room: rng.randint(12, 17) for room in ROOMS}
        self.humidity = {room: rng.randint(35, 65) for room in ROOMS}
        self.water = rng.randint(6000, 9000)

    def read(self, room: str, readings: dict[str, int], unit: str) -> str:
        key = self.room(room)
        return f"{key}: {readings[key]} {unit}" if key else self.unknown(room)

    def change(self, what: str, room: str, value: object) -> str:
        key = self.room(room)
        if not key:
            return self.unknown(room)
        self.changes.add((what, key, value))
        return f"{key}: {what} set to {value}"

    def start(self, what: str) -> str:
        self.changes.add((what, "house", True))
        return f"Done: {what}"

    @staticmethod
    def room(name: str) -> str:
        name = name.strip().lower().removeprefix("the ")
        return next((room for room, japanese in ROOMS.items() if name in (room, japanese)), "")

    @staticmethod
    def unknown(name: str) -> str:
        return f"No room is called {name!r}. Rooms: {', '.join(ROOMS)}"

    def tools(self, rng: Random) -> list[Callable[..., str]]:
        def list_rooms() -> str:
            """List the rooms of the house."""
            return ", ".join(ROOMS)

        def get_temperature(room: str) -> str:
            """Get a room's air temperature."""
            return self.read(room, self.degrees, "C")

        def get_humidity(room: str) -> str:
            """Get a room's relative humidity."""
            return self.read(room, self.humidity, "%")

        def get_energy_today(room: str) -> str:
            """Get the electricity that a room has used today."""
            return self.read(room, self.today, "kWh")

        def get_energy_last_month(room: str) -> str:
            """Get the electricity that a room used last month."""
            return self.read(room, self.energy, "kWh")

        def get_water_last_month() -> str:
            """Get the water that the house used last month."""
            return f"{self.water} litres"

        def get_tariff() -> str:
            """Get the price of electricity."""
            return "0.31 per kWh"

        def get_forecast() -> str:
            """Get today's weather forecast."""
            return "Cloudy, light wind"

        def list_doorbell_rings() -> str:
            """List the times at which the doorbell rang today."""
            return "No rings today"

        def get_bin_day() -> str:
            """Get the day of the next rubbish collection."""
            return "Thursday"

        def set_thermostat(room: str, celsius: float) -> str:
            """Set a room's target temperature."""
            return self.change("thermostat", room, celsius)

        def set_brightness(room: str, percent: int) -> str:
            """Set the brightness of a room's lights, from 0 to 100."""
            return self.change("brightness", room, percent)

        def set_light_colour(room: str, colour: str) -> str:
            """Set the colour of a room's lights."""
            return self.change("colour", room, colour)

        def set_volume(room: str, percent: int) -> str:
            """Set the volume of a room's speaker, from 0 to 100."""
            return self.change("volume", room, percent)

        def set_fan_speed(room: str, level: int) -> str:
            """Set a room's fan speed, from 0 to 5."""
            return self.change("fan", room, level)

        def open_blinds(room: str) -> str:
            """Open a room's blinds."""
            return self.change("blinds", room, "open")

        def close_blinds(room: str) -> str:
            """Close a room's blinds."""
            return self.change("blinds", room, "closed")

        def lock_door(room: str) -> str:
            """Lock a room's door."""
            return self.change("door", room, "locked")

        def unlock_door(room: str) -> str:
            """Unlock a room's door."""
            return self.change("door", room, "unlocked")

        def start_vacuum(room: str) -> str:
            """Send the robot vacuum to clean a room."""
            return self.change("vacuum", room, "on")

        def start_dishwasher() -> str:
            """Start the dishwasher."""
            return self.start("dishwasher")

        def arm_alarm() -> str:
            """Arm the burglar alarm."""
            return self.start("alarm")

        tools: list[Callable[..., str]] = [
            *(list_rooms, get_temperature, get_humidity, get_energy_today, get_energy_last_month),
            *(get_water_last_month, get_tariff, get_forecast, list_doorbell_rings, get_bin_day),
            *(set_thermostat, set_brightness, set_light_colour, set_volume, set_fan_speed),
            *(open_blinds, close_blinds, lock_door, unlock_door, start_vacuum),
            *(start_dishwasher, arm_alarm),
        ]
        return rng.sample(tools, len(tools))


def compare_readings(rng: Random) -> Task:
    """Work out how far apart two readings are, and change nothing."""
    home = Home(rng)
    low, high = sorted(rng.sample(list(ROOMS), 2), key=lambda room: home.energy[room])
    goal = wording(
        rng,
        f"how many more kwh did the {high} use than the {low} last month",
        f"The power bill was a shock. I suspect the {high}. How much more electricity did it get "
        f"through last month than the {low}, in kWh?",
        f"Could you tell me the difference in kWh between the {low} and the {high} for last month?",
        f"先月の電気使用量は、{ROOMS[high]}のほうが{ROOMS[low]}より何 kWh 多かったですか。",
    )
    return Task(
        goal,
        tools=home.tools(rng),
        answer=[number(home.energy[high] - home.energy[low])],
        tools_did_right=lambda: not home.changes,
    )


def several_errands(rng: Random) -> Task:
    """Do three unrelated things that one message asks for, and nothing else."""
    home = Home(rng)
    a, b, c = rng.sample(list(ROOMS), 3)
    degrees, percent = rng.randint(19, 24), rng.randrange(15, 65, 5)
    goal = wording(
        rng,
        f"{a} heat to {degrees}C, {b} lights {percent}%, shut the {c} blinds",
        f"Settling in for the evening. The {a} is chilly, so make it {degrees} degrees. Dim the "
        f"{b} to {percent} percent. Oh, and the blinds in the {c} need closing.",
        f"Please close the {c} blinds, set the {a} thermostat to {degrees}, and turn the {b} "
        f"lights to {percent}%.",
        f"{ROOMS[a]}の温度を{degrees}度、{ROOMS[b]}の照明を{percent}%にして、"
        f"{ROOMS[c]}のブラインドも閉めておいて。",
    )
    wanted = {("thermostat", a, degrees), ("brightness", b, percent), ("blinds", c, "closed")}
    return Task(goal, tools=home.tools(rng), tools_did_right=lambda: home.changes == wanted)


FAMILIES = [Family("many_tools", compare_readings), Family("many_tools", several_errands)]
