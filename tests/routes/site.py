from tests.routes.roles import ADMIN, EVERYONE, USERS

ALLOWED = [
    (EVERYONE, "accounts:reset_password"),
    (USERS, "delete_account"),
    (ADMIN, "hosting: accounts invite backup password_link set_active set_admin delete_account"),
]
POSTED = ""


def url_values(table):
    return {}
