"""Keeping forms in memory without a CSRF token, which differs at each request."""

from django.utils.safestring import SafeString

# What such a form is rendered with. Users' text is escaped, so none of it can match the field.
NO_TOKEN = "none"
_FIELD = 'name="csrfmiddlewaretoken" value="{}"'


def with_token(html: str, token: str) -> SafeString:
    """Put the reader's token into each form of `html` that was rendered with NO_TOKEN."""
    return SafeString(html.replace(_FIELD.format(NO_TOKEN), _FIELD.format(token)))
