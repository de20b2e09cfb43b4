from shop import legacy_tax
from shop.config import setting


def gross(order):
    percent = legacy_tax.percent_on(order.day) or int(setting("tax_percent"))
    return order.quantity * order.cents * (100 + percent) // 100
