import argparse

from shop import exporters, notify, payments, pricing, reports, stock, storage
from shop.utils.money import format_cents


def run(argv):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["total", "report", "export", "settle", "restock"])
    parser.add_argument("format", nargs="?", default="csv")
    options = parser.parse_args(argv)
    orders = storage.load_orders()
    if options.command == "report":
        return reports.sales_report(orders)
    if options.command == "export":
        return exporters.available()[options.format](orders)
    if options.command == "settle":
        fees = sum(payments.fee(order) for order in orders)
        return notify.send(f"Settled, with {format_cents(fees)} in fees")
    if options.command == "restock":
        return stock.restock(orders)
    return format_cents(sum(pricing.gross(order) for order in orders))
