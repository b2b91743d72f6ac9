"""The URLs of offers, share links and guests."""

from django.urls import include, path

from charsheet.sharing.views import giving, guests, links, offers

app_name = "sharing"

one_character = [
    path("give-to/", giving.give, name="give"),
    path("pregen/", giving.offer_as_pregen, name="offer_as_pregen"),
    path("share/", links.manage, name="share"),
]

one_campaign = [
    path("import-for-a-player/", giving.import_for_player, name="import_for_player"),
    path("offers/", offers.index, name="offers"),
    path("offers/<int:offer_pk>/", offers.show, name="offer"),
    path("offers/<int:offer_pk>/portrait.webp", offers.portrait, name="offer_portrait"),
    path("offers/<int:offer_pk>/take/", offers.take, name="take"),
    path("offers/<int:offer_pk>/decline/", offers.decline, name="decline"),
    path("offers/<int:offer_pk>/withdraw/", offers.withdraw, name="withdraw"),
    path("guests/", guests.set_admission, name="admit_guests"),
    path("guests/<int:guest_pk>/link/", guests.show_phone_link, name="phone_link"),
]

one_link = [
    path("", links.show, name="shared"),
    path("portrait.webp", links.portrait, name="shared_portrait"),
    path("preview.jpg", links.preview, name="shared_preview"),
]

urlpatterns = [
    path("characters/<int:pk>/", include(one_character)),
    path("campaigns/<int:pk>/", include(one_campaign)),
    path("shared/<slug:share_token>/", include(one_link)),
    path("join/<slug:invitation>/guest/", guests.join, name="join_as_guest"),
    path("guest/<int:guest_pk>/<slug:phone_token>/", guests.move_to_phone, name="new_phone"),
    path("guest/account/", guests.become_account, name="become_account"),
]
