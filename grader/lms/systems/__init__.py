"""One module for each LMS. A module that is put here and subclasses `Lms` needs no other mention."""

import importlib
import pkgutil

from grader.lms.base import Lms

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

SYSTEMS = {each.name: each() for each in sorted(Lms.__subclasses__(), key=lambda each: each.precedence)}
