FORMAT = "csv"


def export(orders):
    return "\n".join(f"{order.day},{order.item},{order.quantity}" for order in orders)
