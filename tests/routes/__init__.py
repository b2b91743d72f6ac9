"""The routes of some parts of the site, for the tests that try every route.

Each module has `ALLOWED`, as in `test_access`; `POSTED`, those that a player can post to, as in
`party/test_no_way_round`; and `url_values`, which makes what its URLs name.
"""

from tests.routes import automatic_play, journal, reviews, screen, sharing, site

PARTS = (automatic_play, journal, reviews, screen, sharing, site)
