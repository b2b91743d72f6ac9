"""The routes of some parts of the site, for the tests that try every route.

Each module has `ALLOWED`, as in `test_access`; `POSTED`, those that a player can post to, as in
`party/test_no_way_round`; and `url_values`, which makes what its URLs name.
"""

from importlib import import_module
from pkgutil import iter_modules

_MODULES = (import_module(each.name) for each in iter_modules(__path__, f"{__name__}."))
PARTS = [each for each in _MODULES if hasattr(each, "ALLOWED")]
