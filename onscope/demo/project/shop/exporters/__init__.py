"""Drop a module here, with FORMAT and export(), to add a format."""

import pkgutil
from importlib import import_module


def available():
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    modules = [import_module(f"{__name__}.{name}") for name in names]
    return {module.FORMAT: module.export for module in modules}
