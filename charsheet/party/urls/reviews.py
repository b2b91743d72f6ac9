"""The URLs of reviews and proposals."""

from django.urls import path

from charsheet.party.views import proposals, reviews

urlpatterns = [
    path("characters/<int:pk>/submit/", reviews.submit, name="submit"),
    path("characters/<int:pk>/review/", reviews.review, name="review"),
    path("characters/<int:pk>/proposals/", proposals.decide, name="decide"),
    path(
        "characters/<int:pk>/proposals/<int:proposal_pk>/withdraw/",
        proposals.withdraw,
        name="withdraw_proposal",
    ),
]
