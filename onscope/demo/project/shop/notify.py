from importlib import import_module

from shop.config import setting


def send(text):
    module, _, name = setting("notifier").rpartition(".")
    return getattr(import_module(module), name)().send(text)
