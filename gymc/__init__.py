"""Compile a rulebook into a reinforcement-learning gym, train a model in it, and report what it learned.

The names in `__init__.pyi` are the public API. Every submodule is private and may change.
"""

import sys
from types import ModuleType

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        # Importing the subpackage `verification` would otherwise hide the function of that name.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
