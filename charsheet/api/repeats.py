"""Counting a request once by its Idempotency-Key, and giving its repeat the first answer."""

import json
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from ninja import Schema
from ninja.params.functions import Header
from ninja.responses import NinjaJSONEncoder
from ninja.utils import contribute_operation_args

from charsheet.api.auth import TokenRequest
from charsheet.api.models import Answer
from charsheet.api.services import working_tokens
from charsheet.core import idempotency
from charsheet.core.models import Receipt
from rules.core.refusals import Refusal

View = Callable[..., Schema]
_KEY: Any = Header(
    None, alias="Idempotency-Key", description="Makes a repeat of this request harmless."
)


def counts_once(view: View) -> Callable[..., Schema | HttpResponse]:
    """Decorate an operation that writes, so that it takes an Idempotency-Key."""

    @wraps(view)
    def once(request: TokenRequest, idempotency_key: str, **arguments: Any) -> Any:
        with idempotency.use_login(working_tokens().filter(pk=request.auth.pk)):
            if not idempotency_key:
                return view(request, **arguments)
            return _answer_once(request, idempotency_key, view, arguments)

    contribute_operation_args(once, "idempotency_key", str, _KEY)
    return once


def _answer_once(
    request: TokenRequest, sent_key: str, view: View, arguments: dict[str, Any]
) -> Schema | HttpResponse:
    key = idempotency.RequestKey(_digest("api", request.user.pk, sent_key))
    uploads = (each for each in arguments.values() if isinstance(each, UploadedFile))
    files = [sha256(b"".join(each.chunks())).hexdigest() for each in uploads]
    asked = _digest(request.path, files, [x for x in arguments.values() if isinstance(x, Schema)])
    if not Receipt.objects.filter(key=key.digest).exists():
        with idempotency.use_key(key):
            result = view(request, **arguments)
        if key.is_stored:
            body = json.dumps(result, cls=NinjaJSONEncoder)
            Answer.objects.create(
                receipt_id=key.digest, user=request.user, request_digest=asked, body=body
            )
        return result
    answer = Answer.objects.filter(receipt=key.digest).first()
    if answer is None:
        # The first has had its effect, but is still being answered, or its server died.
        raise Refusal("already_done")
    if answer.request_digest != asked:
        raise Refusal("key_reused")
    return HttpResponse(answer.body, "application/json")


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
