"""Typing on the page while other programs change the same files, in a real browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from deckgen.preview.server import serving
from tests.preview.browser import box, button, drop, panel, settled, tile
from tests.preview.client import GAME, LISTED, QUIZ, photo, save, text_of

PEOPLE = "Name,Role,Text\nAna,Chemist,Likes tea\nBo,Chemist,Likes coffee\nCy,Chemist,Likes rain\n"


def opened(visit, name):
    page, deck = visit(LISTED.format("a.csv"), {"a.csv": PEOPLE})
    tile(page, name).click()
    return page, deck.with_name("a.csv")


def hold(page):
    """Stops the pause after typing from ending, so that a test decides what happens first."""
    page.evaluate("() => { const real = setTimeout; window.setTimeout = (act, ms) => ms === 600 ? 0 : real(act, ms) }")


def test_a_change_to_another_row_is_no_conflict(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Text").fill("My joke")
    save(rows, theirs := PEOPLE.replace("Bo,", "Bob,"))
    expect(tile(page, "Bob")).to_be_attached()
    button(page, "Done").click()
    expect(page.locator("#cards")).to_be_visible()
    tile(page, "Ana").click()
    settled(page)
    assert text_of(rows) == theirs.replace("Likes tea", "My joke")


def test_a_conflict_shows_both_values_and_waits_for_a_choice(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Text").fill("Mine")
    save(rows, theirs := PEOPLE.replace("Likes tea", "Their joke"))
    page.keyboard.type("!")
    button(page, "Done").click()
    expect(both := page.get_by_role("alert").get_by_role("blockquote")).to_have_text(["Mine!", "Their joke"])
    assert text_of(rows) == theirs

    page.reload()
    button(page, "Use mine").click()
    expect(both).to_have_count(0)
    assert text_of(rows) == PEOPLE.replace("Likes tea", "Mine!")


def test_an_older_copy_in_the_middle_of_a_joke_takes_none_of_it(visit):
    page, rows = opened(visit, "Ana")
    box(page, "Text").fill("Half")
    settled(page)
    save(rows, theirs := PEOPLE.replace("rain", "snow"))
    expect(alert := page.get_by_role("alert")).to_contain_text("undid 1 edit")
    page.keyboard.type(" a joke")
    expect(alert).to_have_count(0)
    settled(page)
    assert text_of(rows) == theirs.replace("Likes tea", "Half a joke")

    save(rows, theirs := PEOPLE.replace("Likes tea", "Their joke"))
    expect(alert.get_by_role("blockquote")).to_have_text(["Half a joke", "Their joke"])
    page.keyboard.type(", told")
    expect(alert.get_by_role("blockquote")).to_have_text(["Half a joke, told", "Their joke"])
    expect(page.locator("#editor-saving")).to_have_text("Waiting for your choice")
    button(page, "Use theirs").click()
    expect(box(page, "Text")).to_have_value("Their joke")
    expect(alert).to_have_count(0)
    assert text_of(rows) == theirs


def test_putting_edits_back_while_typing_has_one_outcome(visit):
    page, rows = opened(visit, "Ana")
    box(page, "Role").fill("Boss")
    box(page, "Text").fill("Half")
    settled(page)
    hold(page)
    save(rows, PEOPLE)
    expect(page.get_by_role("alert")).to_contain_text("undid 2 edits")
    page.keyboard.type(" a joke")
    button(page, "Put them back").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(box(page, "Text")).to_be_focused()
    settled(page)
    assert text_of(rows) == PEOPLE.replace("Chemist,Likes tea", "Boss,Half a joke")


def test_a_wiped_name_is_undone_before_anything_else_and_redo_works(visit):
    page, deck = visit(GAME)
    tile(page, "Ada Example").click()
    box(page, "Role").fill("Dean")
    box(page, "Name").fill("")
    button(page, "Undo").click()
    expect(box(page, "Name")).to_have_value("Ada Example")
    assert text_of(deck) == GAME.replace("Professor", "Dean")
    button(page, "Undo").click()
    expect(box(page, "Role")).to_have_value("Professor")
    button(page, "Redo").click()
    expect(box(page, "Role")).to_have_value("Dean")
    page.keyboard.press("ControlOrMeta+z")
    expect(box(page, "Role")).to_have_value("Professor")
    page.keyboard.press("ControlOrMeta+Shift+z")
    expect(box(page, "Role")).to_have_value("Dean")


def test_lost_wrinkles_are_offered_back_in_view(visit):
    page, deck = visit(GAME + "".join(f"  - {{kind: character, name: Person {letter}}}\n" for letter in "ABCDEFGHIJKL"))
    before = text_of(deck)
    page.get_by_role("switch", name="Camels").check()
    page.get_by_role("switch", name="Stealing").uncheck()
    expect(button(page, "Undo")).to_have_attribute("title", "Undo switching Stealing off")
    tile(page, "Person L").scroll_into_view_if_needed()
    save(deck, before)
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_text(["Camels: on", "Stealing: off"])
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    button(page, "Put them back").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert "camel" in text_of(deck) and "steal" not in text_of(deck)


def test_a_lost_photo_is_offered_once_and_still_after_a_restart(tmp_path, open_page):
    save(deck := tmp_path / "deck.yaml", GAME)
    with serving(deck, 0) as address:
        page = open_page(address)
        drop(tile(page, "Ada Example"), {"ada.jpg": photo(size=(90, 150))})
        expect(page.locator("button.undo").first).to_be_enabled()
        mine = text_of(deck)
        assert "crop: " in mine
        save(deck, GAME)
        expect(offer := page.get_by_role("alert").get_by_role("listitem")).to_have_text(
            ["Photo of Ada Example: ada.jpg"]
        )
    with serving(deck, urlsplit(address).port):
        page.reload()
        expect(offer).to_have_text(["Photo of Ada Example: ada.jpg"])
        button(page, "Put it back").click()
        expect(offer).to_have_count(0)
    assert text_of(deck) == mine


def test_typing_goes_on_in_the_same_box_through_a_restart(tmp_path, open_page):
    save(deck := tmp_path / "deck.yaml", QUIZ)
    save(other := tmp_path / "other.yaml", QUIZ)
    with serving(deck, 0) as address:
        page, port = open_page(address), urlsplit(address).port
        tile(page, "Two").click()
        box(page, "Text").select_text()
    page.keyboard.type("Dean of")
    expect(lock := page.locator("#editor-lock")).to_contain_text("has stopped")
    with serving(other, port), page.expect_response("**/state?*"):
        page.keyboard.type(" all")
    save(deck, moved := QUIZ.replace("cards:\n", "cards:\n  - {name: New}\n"))
    with serving(deck, port):
        expect(lock).to_be_empty()
        page.keyboard.type(" the labs")
        settled(page)
    assert (text_of(deck), text_of(other)) == (moved.replace("Second", "Dean of all the labs"), QUIZ)


def test_another_tab_is_just_another_program(visit, open_page):
    first, rows = opened(visit, "Ana")
    second = open_page(first.url)
    tile(second, "Ana").click()
    box(second, "Role").fill("Boss")
    box(second, "Text").focus()
    settled(second)
    box(first, "Text").fill("First")
    settled(first)
    box(second, "Text").fill("Second")
    expect(second.get_by_role("alert").get_by_role("blockquote")).to_have_text(["Second", "First"])
    first.keyboard.type(" joke")
    expect(first.get_by_role("alert").get_by_role("blockquote")).to_have_text(["First joke", "Second"])
    assert text_of(rows) == PEOPLE.replace("Chemist,Likes tea", "Boss,First joke")
    button(first, "Use theirs").click()
    expect(second.get_by_role("alert")).to_have_count(0)
    assert text_of(rows) == PEOPLE.replace("Chemist,Likes tea", "Boss,Second")


def test_six_lost_edits_and_then_the_files_are_in_view_on_a_laptop(visit):
    page, rows = opened(visit, "Ana")
    page.set_viewport_size({"width": 1366, "height": 650})
    for _ in range(3):
        box(page, "Role").fill("Boss")
        box(page, "Text").fill("My joke")
        button(page, "Next card").click()
    settled(page)
    box(page, "Text").focus()
    save(rows, PEOPLE)
    expect(edits := page.get_by_role("alert").get_by_role("listitem")).to_have_count(6)
    expect(box(page, "Text")).to_be_in_viewport(ratio=0.9)
    button(page, "Done").click()
    expect(edits.last).to_be_in_viewport(ratio=0.9)
    button(page, "Put them back").click()
    expect(edits).to_have_count(0)
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    expect(page.get_by_role("heading", name="Check every name and face")).to_be_in_viewport()
    expect(button(page, "Close")).to_be_in_viewport(ratio=1)


def test_a_removed_card_returns_after_another_program_has_saved(visit):
    page, rows = opened(visit, "Bo")
    button(page, "Remove card").click()
    expect(tile(page, "Bo")).to_have_count(0)
    save(rows, text_of(rows).replace("Cy,", "Cyril,"))
    expect(tile(page, "Cyril")).to_be_visible()
    button(page, "Undo").click()
    expect(tile(page, "Bo")).to_be_visible()
    assert text_of(rows) == PEOPLE.replace("Cy,", "Cyril,")


def test_undo_says_when_another_program_has_left_it_nothing_to_undo(visit):
    page, rows = opened(visit, "Ana")
    box(page, "Text").fill("Mine")
    settled(page)
    save(rows, theirs := PEOPLE.replace("Likes tea", "Their joke"))
    button(page, "Undo").click()
    expect(page.locator("#notices")).to_contain_text("left as it is")
    assert text_of(rows) == theirs


def test_a_misspelt_key_shows_only_its_error(visit):
    page, deck = visit(QUIZ)
    panel(page, "Printing")
    box(page, "Number of sets").fill("3")
    with page.expect_response("**/settings/print.sets"):
        page.keyboard.press("Enter")
    save(deck, text_of(deck).replace("print:", "pirnt:"))
    expect(page.locator("#problems")).to_contain_text("pirnt")
    expect(page.locator("#lost")).to_be_empty()


def test_the_editor_follows_a_person_who_is_renamed_and_sorted(visit):
    page, rows = opened(visit, "Ana")
    hold(page)
    box(page, "Role").fill("Bo")
    save(rows, theirs := "Name,Role,Text\nBo,Chemist,Likes coffee\nCy,Chemist,Likes rain\nZoe,Chemist,Likes tea\n")
    expect(page.locator("#editor-title")).to_have_text("Zoe")
    page.keyboard.type("ss\n")
    settled(page)
    assert text_of(rows) == theirs.replace("Zoe,Chemist", "Zoe,Boss")


def test_a_person_who_cannot_be_recognised_is_never_taken_for_a_colleague(visit):
    page, deck = visit(LISTED.format("a.csv"), {"a.csv": "Name\nAna\nBo\n"})
    tile(page, "Ana").click()
    hold(page)
    box(page, "Role").fill("Bo")
    save(deck.with_name("a.csv"), "Name\nBo\nZoe\n")
    expect(page.locator("#editor-lock")).to_contain_text("no longer in the deck")
    page.keyboard.type("ss\n")
    expect(page.locator("#editor-saving")).to_have_text("Not saved")
    expect(box(page, "Role")).to_have_value("Boss")
    assert page.locator("#editor").inner_text().count("no longer in the deck") == 1
    assert text_of(deck.with_name("a.csv")) == "Name\nBo\nZoe\n"


def test_typing_goes_on_while_the_file_is_rewritten_in_place(visit):
    page, rows = opened(visit, "Cy")
    box(page, "Role").select_text()
    hold(page)
    page.keyboard.type("Head ")
    for part, shown in (("", "cannot be read"), (PEOPLE[:37], "no longer in the deck")):
        save(rows, part)
        expect(page.locator("#editor-lock")).to_contain_text(shown)
        page.keyboard.type("of " if part else "chef \n")
    save(rows, PEOPLE)
    expect(page.locator("#editor-lock")).to_be_empty()
    page.keyboard.type("all\n")
    settled(page)
    assert text_of(rows) == PEOPLE.replace("Cy,Chemist", "Cy,Head chef of all")


def test_edits_that_an_older_copy_undoes_are_offered_back(visit):
    page, rows = opened(visit, "Ana")
    box(page, "Name").fill("Anna")
    box(page, "Text").fill("My joke")
    settled(page)
    button(page, "Next card").click()
    button(page, "Remove card").click()
    button(page, "Add a card").click()
    box(page, "Name").fill("Di")
    settled(page)
    button(page, "Done").click()
    mine = text_of(rows)

    save(rows, PEOPLE.replace("rain", "snow"))
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_text(
        ["Name of Ana: Anna", "Text of Ana: My joke", "Removing Bo", "The card of Di"]
    )
    button(page, "Put them back").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert text_of(rows) == mine.replace("rain", "snow")


def test_undoing_a_name_that_was_in_use_stays_on_the_same_person(visit):
    page, rows = opened(visit, "Cy")
    box(page, "Name").fill("Ana")
    expect(page.locator("#editor-title")).to_have_text("Ana")
    button(page, "Undo").click()
    expect(page.locator("#editor-title")).to_have_text("Cy")
    expect(box(page, "Text")).to_have_value("Likes rain")
    assert text_of(rows) == PEOPLE


def test_both_ends_of_the_players_can_be_typed_in_a_row(visit):
    page, deck = visit(GAME.replace("3-4", "3-8"))
    box(page, "Fewest players").select_text()
    page.keyboard.type("4")
    page.keyboard.press("Tab")
    page.keyboard.type("6")
    expect(page.get_by_role("table").get_by_role("rowheader").first).to_have_text("4")
    page.keyboard.press("Tab")
    expect(page.get_by_role("table").get_by_role("rowheader")).to_have_text(["4", "5", "6"])
    assert text_of(deck) == GAME.replace("3-4", "4-6")


def test_clicking_the_colour_that_is_showing_keeps_it(visit):
    page, deck = visit(GAME)
    tile(page, "Ada Example").click()
    shown = box(page, "Colour").input_value()
    button(page, shown).click()
    expect(button(page, "Undo")).to_be_enabled()
    settled(page)
    assert text_of(deck) == GAME + f"    colour: {shown}\n"


def test_clearing_a_special_cards_text_brings_its_rule_back(visit):
    page, _ = visit(GAME)
    before = tile(page, "Danger Llama").locator("img").get_attribute("src")
    tile(page, "Danger Llama").click()
    expect(box(page, "Text")).to_have_value("{reminder}")
    box(page, "Text").fill("Only a joke")
    expect(button(page, "Put the rule back")).to_be_visible()
    box(page, "Text").fill("")
    page.keyboard.press("Tab")
    expect(box(page, "Text")).to_have_value("{reminder}")
    expect(tile(page, "Danger Llama").locator("img")).to_have_attribute("src", before)


def test_a_wrinkle_switched_off_and_on_keeps_its_options(visit):
    page, deck = visit(GAME.replace("- steal      # a favourite", "- steal: {self_llama: fewest-cards}\n  - teams"))
    page.get_by_role("switch", name="Stealing").uncheck()
    page.get_by_role("switch", name="Stealing").check()
    expect(button(page, "Undo")).to_have_attribute("title", "Undo switching Stealing on")
    assert "- steal: {self_llama: fewest-cards}" in text_of(deck)


def test_a_moved_file_or_a_stopped_server_is_said_and_typing_is_kept(visit, tmp_path):
    page, deck = visit(QUIZ)
    button(page, "Print and order").click()
    button(page, "Make the files").click()
    expect(link := page.get_by_role("link", name="lab-press.pdf")).to_be_visible()
    (tmp_path / "output/lab-press.pdf").rename(tmp_path / "moved.pdf")
    link.click()
    expect(page.locator("#files-body")).to_contain_text("they have been moved")
    button(page, "Make the files").click()
    expect(link).to_be_visible()

    page.route("**/*", lambda route: route.abort())  # as the page sees a server that has stopped
    save(deck, QUIZ + "# ends the request that is waiting\n")
    expect(page.locator("#verdict")).to_have_text("Stopped")
    expect(link).to_have_count(0)
    button(page, "Close").click()
    tile(page, "One").click()
    box(page, "Text").fill("Typed meanwhile")
    expect(page.locator("#editor-saving")).to_have_text("Not saved")
    assert page.locator("#editor").inner_text().count("preview has stopped") == 1
    page.unroute("**/*")
    settled(page)
    assert "Typed meanwhile" in text_of(deck)
