"""What the live pages of a campaign share."""

from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget

from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.core.errors import NotFound
from charsheet.ui.polling import View, polled
from charsheet.ui.responses import REFUSED


def live_page(view: View) -> View:
    """Mark a campaign's page as polled. Left open by someone who has lost it, it says so."""

    @wraps(view)
    def show(request: UserRequest, **where: Any) -> HttpResponse:
        try:
            return view(request, **where)
        except NotFound:
            if request.headers.get("HX-Trigger") != "poll":
                raise
            # Any page that is not the user's reads the same, whether or not it exists.
            response = render(request, "party/closed.html", status=REFUSED)
            return reswap(retarget(response, "#main"), "innerHTML")

    return polled(Campaign.objects.all())(show)
