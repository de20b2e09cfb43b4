from dataclasses import dataclass
from datetime import date


@dataclass
class Order:
    day: date
    item: str
    quantity: int
    cents: int
    payment: str
