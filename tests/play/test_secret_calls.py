"""A secret called roll stays with the campaign's GMs."""

from charsheet.play.models import LogEntry
from tests.factories import MembershipFactory
from tests.play.test_roll_calls import ask, tap


def test_a_result_is_not_given_to_an_asker_who_has_become_a_player(table):
    ask(table, secret="on")
    MembershipFactory(campaign=table.campaign, is_gm=True)
    table.campaign.memberships.filter(pk=table.gm_member.pk).update(is_gm=False)
    tap(table.player)
    entry = LogEntry.objects.get()
    assert (entry.secret, entry.author) == (True, None)
