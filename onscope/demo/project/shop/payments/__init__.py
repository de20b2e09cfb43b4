from importlib import import_module


def fee(order):
    return import_module(f"shop.payments.{order.payment}").fee(order.quantity * order.cents)
