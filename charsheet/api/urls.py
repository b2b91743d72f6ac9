"""The API's operations, and the pages that make and end its tokens."""

from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI

from charsheet.api import errors
from charsheet.api.auth import BearerToken
from charsheet.api.views import campaigns, characters, rolls, supplements, tokens

app_name = "api"

# The interactive docs would load from another host.
api = NinjaAPI(
    title="Charsheet",
    version="1",
    auth=BearerToken(),
    docs_url=None,
    docs_decorator=require_safe,
    urls_namespace="api:v1",
)
for module in (characters, campaigns, rolls, supplements):
    api.add_router("", module.router)
for kind in errors.HANDLED:
    api.add_exception_handler(kind, errors.respond_to_error)

operations = api.urls[0]
for pattern in operations:
    assert pattern.callback is not None
    login_not_required(pattern.callback)

urlpatterns = [
    path("api/v1/", include((operations, "v1"))),
    path("accounts/tokens/new/", tokens.make_token, name="make_token"),
    path("accounts/tokens/<int:token_pk>/end/", tokens.end_token, name="end_token"),
]
