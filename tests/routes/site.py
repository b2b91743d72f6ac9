from tests.routes.roles import EVERYONE, USERS

# No role at the table is the site's admin: hosting/test_admin.py tries these with one.
FOR_ADMINS = "hosting: accounts invite backup password_link set_active set_admin delete_account"

ALLOWED = [
    (EVERYONE, "accounts:reset_password"),
    (USERS, "delete_account"),
    (set(), FOR_ADMINS),
]
POSTED = ""


def url_values(table):
    return {}
