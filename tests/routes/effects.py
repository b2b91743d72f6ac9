from tests.routes.roles import GM, INSIDERS

ALLOWED = [
    (GM, "play: effects fight_effects time"),
    (INSIDERS, "play:character: effects"),
    (INSIDERS, "play:combatant: effects"),
    # It is for a character outside a campaign.
    (set(), "play: own_time"),
]
POSTED = "play:character: effects play:combatant: effects play: own_time"


def url_values(table):
    return {}
