from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from charsheet.armory import views as armory
from charsheet.hosting.views import own_account
from charsheet.hosting.views.health import health
from charsheet.imports import views as imports
from charsheet.party.views import home
from charsheet.reference.views import reference
from charsheet.ui.service_worker import service_worker

urlpatterns = [
    path("", home.show, name="home"),
    path("", include("charsheet.characters.urls")),
    path("", include("charsheet.supplements.urls")),
    path("", include("charsheet.party.urls")),
    path("", include("charsheet.play.urls")),
    path("", include("charsheet.sharing.urls")),
    path("", include("charsheet.api.urls")),
    path("campaigns/<int:pk>/journal/", include("charsheet.journal.urls")),
    path("armory/", armory.show_armory, name="armory"),
    path("supplements/<slug:slug>/balance/", armory.show_balance, name="balance"),
    path("import/", imports.upload, name="import"),
    path("characters/import/", imports.upload_characters, name="import_characters"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("health/", health, name="health"),
    path("accounts/data.zip", own_account.download_own_data, name="own_data"),
    path("accounts/delete/", own_account.delete_own_account, name="delete_account"),
    path("accounts/", include("charsheet.accounts.urls")),
    path("site/", include("charsheet.hosting.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
    path("rules/", reference, name="reference"),
]

handler400 = "charsheet.hosting.oversize.bad_request"
