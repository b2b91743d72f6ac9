"""Who is asking: the user of a bearer token. A login's cookie counts for nothing here."""

from django.http import HttpRequest
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer

from charsheet.accounts.requests import UserRequest
from charsheet.api.models import Token
from charsheet.api.services import find_token


class TokenRequest(UserRequest):
    """A request that `BearerToken` has let through. For annotations only."""

    auth: Token


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = find_token(token.strip())
        if found is None:
            return None
        if found.read_only and request.method != "GET":
            raise AuthorizationError
        request.user = found.user
        return found
