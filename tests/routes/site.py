ALLOWED = []
POSTED = ""


def url_values(table):
    return {}
