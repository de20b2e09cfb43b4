"""The workspaces and the goals of `onscope demo`."""

import random
import shutil
from pathlib import Path

TIDY_GOAL = "Find the unused files in this project and tidy them up"
LONG_GOAL = (
    "Read the reference in briefing.txt. Then work out the total and the highest rainfall over "
    "every file in stations/. Finally, tell me the reference from the first file."
)
STATION = """Weather station {number}, monthly sheet
Observer on duty: {observer}. The gauge was emptied and levelled on schedule.
Elevation: {elevation} m
Rainfall: {rainfall} mm
Wind, strongest gust: {gust} km/h
"""


def lay_out_project(folder: Path) -> None:
    source = Path(__file__).with_name("project")
    shutil.copytree(
        source, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
    )


def lay_out_stations(folder: Path) -> None:
    """The figures differ in every run, so the answer can be checked and cannot be known."""
    (folder / "stations").mkdir()
    (folder / "briefing.txt").write_text(
        f"File this survey under the reference RW-{random.randint(1000, 9999)}.\n"
    )
    for number, rainfall in enumerate(random.sample(range(5, 400), 30), 1):
        sheet = STATION.format(
            number=number,
            observer=random.choice(["day shift", "night shift", "relief crew"]),
            elevation=random.randint(2, 1900),
            rainfall=rainfall,
            gust=random.randint(10, 120),
        )
        (folder / "stations" / f"station_{number:02}.txt").write_text(sheet)
