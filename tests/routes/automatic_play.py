from tests.routes.roles import GM, INSIDERS

ALLOWED = [
    (GM, "play: play_npcs keep_playing take_over_all take_over mook orders"),
    (INSIDERS, "play:auto_roll"),
]
POSTED = "play:auto_roll"


def url_values(table):
    return {"roll": "defense"}
