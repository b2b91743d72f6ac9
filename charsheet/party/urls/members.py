"""The URLs by which people and characters join a campaign and leave it."""

from django.urls import include, path

from charsheet.party.views import members

one_campaign = [
    path("invitation/", members.set_invitation, name="invitation"),
    path("leave/", members.leave, name="leave"),
    path("members/<int:member_pk>/role/", members.set_gm, name="role"),
    path("members/<int:member_pk>/remove/", members.remove, name="remove_member"),
    path("characters/add/", members.add_character, {"npc": False}, name="add_character"),
    path("npcs/add/", members.add_character, {"npc": True}, name="add_npc"),
    path("characters/<int:character_pk>/withdraw/", members.withdraw, name="withdraw"),
]

urlpatterns = [
    path("join/<slug:invitation>/", members.join, name="join"),
    path("campaigns/<int:pk>/", include(one_campaign)),
]
