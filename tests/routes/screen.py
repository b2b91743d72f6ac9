from charsheet.play.models import CalledRoll
from tests.routes.roles import GM, INSIDERS, MEMBERS

ALLOWED = [
    (MEMBERS, "party:settings"),
    (INSIDERS, "party: retire bring_back"),
    (INSIDERS, "play:card: pools_step pools_level"),
    (GM, "play: ask_for_roll close_roll_call"),
    # The owner's character is the one that is called.
    (INSIDERS, "play: roll_call called_roll"),
]
POSTED = """party: settings retire bring_back play: roll_call called_roll
    play:card: pools_step pools_level"""


def url_values(table):
    call = table.campaign.roll_calls.create(demand={"name": "Per", "attribute": "per"})
    called = CalledRoll.objects.create(call=call, character=table.player.record)
    return {"roll_call_pk": call.pk, "called_roll_pk": called.pk}
