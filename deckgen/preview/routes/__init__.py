"""The page's requests, and their JSON bodies. No request ever names a path."""

from typing import Any, TypeVar

from flask import abort, request

Wanted = TypeVar("Wanted")

_JSON_BYTES = 200_000


def body() -> dict[str, Any]:
    request.max_content_length = _JSON_BYTES
    if not isinstance(sent := request.get_json(), dict):
        abort(400)
    return sent


def given(name: str, kind: type[Wanted]) -> Wanted:
    if not isinstance(value := body().get(name), kind):
        abort(400)
    return value
