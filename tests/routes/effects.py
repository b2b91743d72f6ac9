from charsheet.characters.models import Action
from tests.routes.roles import GM, INSIDERS

ALLOWED = [
    (GM, "play: effects fight_effects time undo_entry"),
    (INSIDERS, "play:character: effects"),
    (INSIDERS, "play:combatant: effects"),
    # It is for a character outside a campaign.
    (set(), "play: own_time"),
]
POSTED = "play:character: effects play:combatant: effects play: own_time"


def url_values(table):
    action = Action.objects.filter(in_fight=False).latest("pk")
    return {"log_pk": table.campaign.log.create(events=[], action=action).pk}
