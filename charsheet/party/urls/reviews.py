"""The URLs of reviews, proposals and bans."""

from django.urls import path

from charsheet.party.views import bans, proposals, reviews

urlpatterns = [
    path("campaigns/<int:pk>/bans/", bans.edit, name="bans"),
    path("characters/<int:pk>/submit/", reviews.submit, name="submit"),
    path("characters/<int:pk>/review/", reviews.review, name="review"),
    path("characters/<int:pk>/proposals/", proposals.decide, name="decide"),
    path(
        "characters/<int:pk>/proposals/<int:proposal_pk>/withdraw/",
        proposals.withdraw,
        name="withdraw_proposal",
    ),
]
