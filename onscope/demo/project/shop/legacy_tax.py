"""The reduced rate, which ended with 2023."""


def percent_on(day):
    return 7 if day.year <= 2023 else None
