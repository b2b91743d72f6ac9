from charsheet.sharing.models import Offer, ShareLink
from charsheet.sharing.services.guests import make_phone_link
from tests.factories import CharacterFactory, MembershipFactory, UserFactory
from tests.routes.roles import EVERYONE, GM, INSIDERS, MEMBERS, OWNER, USERS

ALLOWED = [
    (EVERYONE, "sharing: join_as_guest new_phone"),
    # Only whoever has the link gets in. The others try a guess.
    ({"holder"}, "sharing: shared shared_portrait shared_preview"),
    (USERS, "sharing:become_account"),
    # The offer is a gift from the GM to the owner. Other members are only told that it is gone.
    (MEMBERS, "sharing: offers offer take decline withdraw"),
    (INSIDERS, "sharing:offer_portrait"),
    (OWNER, "sharing: give share"),
    (GM, "sharing: import_for_player admit_guests phone_link"),
    # It takes a GM's own character: tests/sharing has that.
    (set(), "sharing:offer_as_pregen"),
]
POSTED = "sharing: give share take decline withdraw join_as_guest new_phone become_account"


def url_values(table):
    record, gm = table.player.record, table.gm_member
    gift = CharacterFactory(owner=gm.user, campaign=table.campaign, npc=True, portrait="p")
    gift.portraits.create(digest="p", image=b"")
    recipient = table.campaign.memberships.get(user=record.owner)
    guest = MembershipFactory(campaign=table.campaign, user=UserFactory(guest_of=table.campaign.pk))
    return {
        "offer_pk": Offer.objects.create(character=gift, giver=gm, recipient=recipient).pk,
        "share_token": ShareLink.objects.create(character=record, maker=record.owner).token,
        "guest_pk": guest.pk,
        "phone_token": make_phone_link(guest).split("/")[-2],
    }
