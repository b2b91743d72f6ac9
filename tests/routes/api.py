"""A login opens no operation of the API: `tests/api/test_access.py` tries them with tokens."""

from tests.routes.roles import ACCOUNTS, EVERYONE

ALLOWED = [
    (EVERYONE, "api:v1:openapi-json"),
    (ACCOUNTS, "api: make_token end_token"),
    (
        set(),
        """api:v1: api-root list_characters read_sheet change_pool roll list_campaigns read_log
        award import_table""",
    ),
]
POSTED = "api: make_token end_token"


def url_values(table):
    return {}
