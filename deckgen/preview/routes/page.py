"""The page's own files."""

from pathlib import Path

from flask import Blueprint, Response, abort

from deckgen.resources import FONTS, TEMPLATES

_STATIC = Path(__file__).parent.parent / "static"
_BUNDLED = (FONTS / "Baloo2-ExtraBold.ttf", FONTS / "NotoSans-Regular.ttf", FONTS / "NotoSans-Bold.ttf")
# Windows takes media types from its registry, where scripts are often listed as plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".svg": "image/svg+xml"}


def page_routes(html: str, token: str, run: str) -> Blueprint:
    routes = Blueprint("page", __name__)
    assets = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _TYPES}
    assets |= {path.name: path for path in (*_BUNDLED, TEMPLATES / "icons" / "llama.svg")}
    assets |= {name: TEMPLATES / name for name in ("art/llama.svg", "art/numbers/llama.svg", "icons/card.svg")}

    @routes.get("/")
    def page() -> str:
        return (_STATIC / html).read_text(encoding="utf-8").replace("$token", token).replace("$run", run)

    @routes.get("/static/<path:name>")
    def asset(name: str) -> Response:
        if name not in assets:
            abort(404)
        return Response(assets[name].read_bytes(), mimetype=_TYPES[assets[name].suffix])

    return routes
