from datetime import date

from charsheet.journal import services
from tests.formats.test_portraits import picture
from tests.routes.roles import GM, INSIDERS, MEMBERS

# The entry is the GM's, and revealed to the owner alone. tests/journal has players' entries.
ALLOWED = [
    (MEMBERS, "journal: show write"),
    (INSIDERS, "journal:picture"),
    (GM, "journal: edit reveal readers delete"),
]
POSTED = "journal: write"


def url_values(table):
    gm, pk = table.gm_member.user, table.campaign.pk
    words = services.Words("The map", date(2026, 3, 14), "")
    entry = services.write(user=gm, pk=pk, words=words, picture=picture())
    owner = table.campaign.memberships.get(user=table.player.record.owner)
    services.reveal(
        user=gm, pk=pk, entry_pk=entry.pk, audience=services.Audience(members=[owner.pk])
    )
    return {"journal_pk": entry.pk, "picture_digest": entry.picture_digest}
