import csv
from datetime import date

from shop.config import ROOT
from shop.models import Order


def load_orders():
    orders = []
    for file in sorted((ROOT / "data" / "orders").glob("*.csv")):
        for row in csv.DictReader(file.read_text().splitlines()):
            day = date.fromisoformat(row["day"])
            quantity, cents = int(row["quantity"]), int(row["cents"])
            orders.append(Order(day, row["item"], quantity, cents, row["payment"]))
    return orders
