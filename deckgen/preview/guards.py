"""Keeping other web pages away from the deck. Any site that the user visits can send requests to this port."""

import secrets

from flask import Flask, Response, abort, request

from deckgen.limits import UPLOAD_BYTES

TOKEN_HEADER = "X-Deckgen-Token"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, port: int, token: str) -> None:
    # Any other name is a stranger's, pointed at this computer so that the browser lets it read our answers.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    app.config["MAX_CONTENT_LENGTH"] = UPLOAD_BYTES

    @app.before_request
    def check() -> None:
        headers = request.headers
        if (host := headers.get("Host", "").lower()) not in hosts:
            abort(403, "the preview answers only to 127.0.0.1 and localhost")
        is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        is_followed_link = request.path.endswith("/") and headers.get("Sec-Fetch-Dest") == "document"
        if headers.get("Origin", f"http://{host}") != f"http://{host}" or (is_foreign and not is_followed_link):
            abort(403, "the preview answers only its own page")
        is_writing = request.method not in ("GET", "HEAD")
        if is_writing and not secrets.compare_digest(headers.get(TOKEN_HEADER, "").encode(), token.encode()):
            abort(403, "this page is from an earlier run of the preview: reload it")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
