"""The URLs of campaigns: their pages, members, board, stash and reviews."""

from django.urls import include, path

from charsheet.party.urls import members, reviews
from charsheet.party.views import board, campaigns, files, giving, party

app_name = "party"

one_campaign = [
    path("", party.show, name="campaign"),
    path("settings/", campaigns.edit, name="settings"),
    path("unarmed/", campaigns.edit_unarmed, name="unarmed"),
    path("rules/file/", files.load_rules, name="load_rules"),
    path("download/", files.downloads, name="downloads"),
    path("party.zip", files.export, name="export"),
    path("allow/<slug:slug>/", campaigns.allow_supplement, name="allow"),
    path("first/<slug:slug>/", campaigns.put_first, name="put_first"),
    path("notes/", campaigns.write_notes, name="notes"),
    path("delete/", campaigns.delete, name="delete"),
    path("characters/<int:character_pk>/retire/", party.retire, name="retire"),
    path("characters/<int:character_pk>/bring-back/", party.bring_back, name="bring_back"),
    path("board/", board.board, name="board"),
    path("award/", board.award, name="award"),
    path("stash/", giving.stash, name="stash"),
    path("stash/money/take/", giving.claim, name="claim_money"),
    path("stash/money/split/", giving.split, name="split"),
    path("stash/items/<key>/take/", giving.claim, name="claim"),
    path("stash/items/<key>/discard/", giving.discard, name="discard"),
    path("stash/undo/<int:action_pk>/", giving.undo, name="undo_in_stash"),
]

urlpatterns = [
    path("campaigns/", campaigns.index, name="index"),
    path("campaigns/new/", campaigns.start, name="start"),
    path("campaigns/<int:pk>/", include(one_campaign)),
    *members.urlpatterns,
    *reviews.urlpatterns,
    path("characters/<int:pk>/give/", giving.give, name="give_money"),
    path("characters/<int:pk>/items/<key>/give/", giving.give, name="give"),
]
