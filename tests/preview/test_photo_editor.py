"""Framing a card's photo, in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.draw.pictures.test_portraits import marked, with_cutout
from tests.portraits import files_in
from tests.preview.browser import box, settled, tile
from tests.preview.client import save, text_of

DECK = """\
title: T
layout: character
cards:
  - {name: Ada, picture: p.png, crop: 5% 20% 25% 40%, cutout: yes}
"""
PERSON = (130, 300, 430, 1300)


def opened(visit, folder):
    with_cutout(marked(folder / "p.png", PERSON), PERSON)
    page, deck = visit(DECK, files_in(folder))
    tile(page, "Ada").click()
    return page, deck


def test_a_cut_out_survives_a_drag_away_and_back_and_each_treatment_can_be_chosen(visit, tmp_path):
    page, deck = opened(visit, tmp_path)
    frame, large = page.get_by_role("slider", name="Crop"), page.locator("#editor-face img")
    start = frame.bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for across, treatment in ((300, "round"), (0, "yes")):
        before = large.get_attribute("src")
        page.mouse.move(x + across, y)
        expect(large).not_to_have_attribute("src", before)
        assert f"cutout: {treatment}" in text_of(deck)
    page.mouse.up()
    assert text_of(deck) == DECK

    for label, treatment in (("Round", "round"), ("Rectangle", "no"), ("Cut out", "yes")):
        box(page, label).check()
        settled(page)
        assert text_of(deck) == DECK.replace("yes", treatment)


def test_the_frame_is_what_the_card_shows_and_a_drag_does_not_overwrite_another_programs_crop(visit, tmp_path):
    page, deck = opened(visit, tmp_path)
    frame, photo = page.get_by_role("slider", name="Crop").bounding_box(), page.locator(".cropper").bounding_box()
    address = page.locator("#editor-face img").evaluate("async (image) => (await image.decode(), image.src)")
    card = np.asarray(Image.open(io.BytesIO(page.request.get(address).body())).convert("RGB"), int)
    rows, columns = np.nonzero(np.abs(card - (255, 0, 255)).max(axis=2) < 60)
    # The person is 300 pixels wide in the photo, which gives the scale of the card.
    shown = np.ptp(rows) * 300 / np.ptp(columns)
    foot = (frame["y"] + frame["height"] - photo["y"]) / photo["height"] * 1200
    assert foot == pytest.approx(PERSON[1] + shown, abs=12)  # the crop ends at 720

    large, theirs = page.locator("#editor-face img"), DECK.replace("5% 20% 25% 40%", "2% 22% 30% 50%")
    page.get_by_role("slider", name="Crop").hover()
    page.mouse.down()
    before = large.get_attribute("src")
    save(deck, theirs)
    expect(large).not_to_have_attribute("src", before)
    start = page.get_by_role("slider", name="Crop").bounding_box()
    page.mouse.move(start["x"] + start["width"] / 2 + 8, start["y"] + start["height"] / 2)
    page.mouse.up()
    expect(page.get_by_role("alert").get_by_role("blockquote")).to_have_text(["as you framed it", "as they framed it"])
    assert text_of(deck) == theirs
