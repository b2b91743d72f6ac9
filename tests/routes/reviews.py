from tests.routes.roles import GM

ALLOWED = [(GM, "party:bans")]
POSTED = ""


def url_values(table):
    return {}
