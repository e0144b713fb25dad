"""Making the files, downloading them, and recording their order."""

from io import BytesIO

from flask import Blueprint, Response, abort, request, send_file

from deckgen.preview.builds import Builder
from deckgen.preview.view import Json


def build_routes(builder: Builder) -> Blueprint:
    routes = Blueprint("builds", __name__)

    @routes.post("/build")
    def build() -> Json:
        return builder.build()

    @routes.post("/reprint")
    def reprint() -> Json:
        if "start" in request.args:
            return builder.reprint(request.args["start"])
        return builder.reprint_from_upload(request.get_data(), request.args.get("name", ""))

    @routes.get("/orders")
    def orders() -> Json:
        return builder.records()

    @routes.post("/orders")
    def record_order() -> Json:
        return builder.record_order()

    @routes.get("/downloads")
    def check() -> Json:
        return {"edition": builder.check().edition}

    @routes.get("/downloads/<path:name>")
    def download(name: str) -> Response:
        if (content := builder.download(name)) is None:
            abort(404)
        return send_file(BytesIO(content), as_attachment=True, download_name=name.rpartition("/")[2])

    return routes
