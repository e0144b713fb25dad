"""Receiving many photos, and getting the models that cut people out of them."""

from urllib.parse import urlsplit

from flask import Blueprint, request

from deckgen.limits import UPLOAD_BYTES
from deckgen.preview.inbox import Inbox
from deckgen.preview.view import Json
from deckgen.problems import BadInput, Problems
from deckgen.vision import models


def photo_routes(inbox: Inbox) -> Blueprint:
    routes = Blueprint("photos", __name__)

    @routes.post("/inbox")
    def receive() -> Json:
        inbox.put(request.args.get("batch", ""), request.args.get("name", ""), request.get_data())
        return {}

    @routes.get("/inbox")
    def progress() -> Json:
        return {"doing": inbox.progress, "upload_bytes": UPLOAD_BYTES}

    @routes.get("/models")
    def about_models() -> Json:
        host = urlsplit(models.MODELS[0].address).hostname
        return {"installed": all(models.installed(Problems())), "about": f"{models.ABOUT} from {host}"}

    @routes.post("/models")
    def get_models() -> Json:
        try:
            models.install()
        except BadInput as error:
            raise BadInput(
                error.code, error.message, "check the network, and try again; photos work without them"
            ) from error
        return about_models()

    return routes
