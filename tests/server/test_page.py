"""The review page, in a real Chromium."""

import io
import json
import shutil
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from plainer import Simplifier
from plainer.glossary import read_glossary
from plainer.text.readability import count
from plainer.text.reasons import REASONS

LONG = "The tenants " + "and their many friends " * 7 + "live here."
TEXT = f"😀👩‍👩‍👧 We will commence the work prior to June.\n\nThey purchase <b>food</b> 🎉 in order to live. {LONG}"
PASSIVE = "All the forms for the new car park in town are signed by us."

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens the page, and afterwards checks that it had no error and asked no other host for anything."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, problems = context.new_page(), []

    def visit(client):
        home = str(client.base_url)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        page.on("request", lambda request: home in request.url or problems.append(request.url))
        page.goto(home)
        return page

    yield visit
    context.close()
    assert problems == []


@pytest.fixture
def page(client, visit):
    return visit(client)


def paste(page, text=TEXT, changes=4):
    page.get_by_label("Paste your text").fill(text)
    press(page, "Find plainer words")
    expect(page.get_by_role("status")).to_contain_text(f"Found {changes} change")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, button="Download"):
    with page.expect_download() as event:
        press(page, button)
    return event.value.path().read_bytes()


def test_paste_review_by_mouse_and_download_with_emoji(page):
    paste(page)
    expect(page.locator("#document del")).to_have_text(["commence", "prior to", "purchase", "in order to"])
    expect(page.locator(".edit").first).to_contain_text("swap 97%")
    press(page, "Use “begin”")
    press(page, "Refuse")
    page.get_by_label("Your own words").fill("<i>get</i> 🛒")
    press(page, "Use these")
    expect(page.locator("#summary")).to_contain_text("2 accepted, 1 refused, 1 undecided")
    press(page, "Accept all")
    expected = TEXT.replace("commence", "begin").replace("purchase", "<i>get</i> 🛒").replace("in order to", "to")
    assert download(page).decode() == expected
    expect(page.locator("#summary")).to_contain_text(f"Reading grade {count(expected).grade}, from {count(TEXT).grade}")
    expect(page.locator("#document mark")).to_have_text([LONG])
    expect(page.locator("#document b, #document i")).to_have_count(0)

    press(page, "Undo")
    press(page, "Copy the text")
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == expected.replace("🎉 to", "🎉 in order to")
    (row,) = map(json.loads, download(page, "Export decisions for training").splitlines())
    assert [edit["new"] for edit in row["edits"]] == ["begin"]


def test_the_keyboard_alone_does_a_review_and_a_reload_loses_nothing(page):
    page.get_by_label("Paste your text").fill(TEXT)
    page.reload()
    expect(page.get_by_label("Paste your text")).to_have_value(TEXT)
    page.get_by_label("Paste your text").press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Found 4 changes")
    for key in ("Tab", "a", "r", "ArrowRight", "a", "u", "ArrowLeft", "e"):
        page.keyboard.press(key)
    page.keyboard.type("get\n")
    expect(page.get_by_role("button", name="“in order to” to “to”")).to_be_focused()

    page.reload()
    expect(page.locator(".edit small")).to_have_text(["accepted", "refused", "accepted", "trim 100%"])
    press(page, "Undo")
    assert download(page).decode() == TEXT.replace("commence", "start")


def test_decisions_outlast_a_change_of_level_and_a_kept_term_is_saved(page, tmp_path):
    paste(page, "We purchase food. They purchase wine, and commence work. We commence.")
    press(page, "Accept")
    page.get_by_label("Level").select_option("light")
    expect(page.locator(".edit small")).to_have_text(["accepted", "swap 97%", "swap 97%"])
    press(page, "Always keep this term: “commence”")
    expect(page.locator(".edit small")).to_have_text(["accepted"])

    page.get_by_text("Glossary: 1 term").click()
    (tmp_path / "plainer.toml").write_bytes(download(page, "Save as plainer.toml"))
    assert read_glossary(tmp_path / "plainer.toml").keep == ["commence"]
    press(page, "Undo")
    expect(page.locator(".edit")).to_have_count(3)


def test_an_explanation_is_decided_apart_from_the_edit_that_it_touches(page):
    paste(page, "We now hold a lien, and they know all about it.\n\nThe lien stays.", 1)
    page.get_by_role("switch", name="Explain terms of art").press("Space")
    added = page.get_by_role("button", name="after “hold a lien”")
    expect(added).to_have_accessible_description(REASONS["explain"])
    added.click()
    expect(page.locator("#panel-reason")).to_have_text(REASONS["explain"])
    for key in ("k", "e"):
        page.keyboard.press(key)
    page.keyboard.type("(a claim)\n")
    expect(page.locator(".edit small")).to_have_text(["accepted", "split 100%"])
    page.reload()
    expect(page.get_by_role("switch")).to_be_checked()
    press(page, "Accept")
    expect(page.locator("#summary")).to_contain_text("2 changes: 2 accepted")
    assert download(page) == b"We now hold a lien (a claim). They know all about it.\n\nThe lien stays."


def test_a_long_rewrite_is_shown_before_and_after_with_its_differences(page):
    paste(page, PASSIVE, 1)
    expect(page.locator("#panel-change del")).to_have_text(["are signed by us"])
    expect(page.locator("#panel-change ins")).to_have_text(["We sign"])
    expect(page.locator("#panel-reason")).to_have_text(REASONS["passive"])
    press(page, "Accept")
    assert download(page) == b"We sign all the forms for the new car park in town."


def test_a_list_can_be_taken_without_its_other_changes(page, run_in):
    page.get_by_label("Level").select_option("bold")
    page.locator("#file").set_input_files({"name": "a.md", "mimeType": "text/plain", "buffer": run_in})
    expect(page.locator("#panel-reason")).to_have_text(REASONS["list"])
    expect(page.locator("#hard-title")).to_contain_text("1 sentence still hard")
    press(page, "Make the list and change no words")
    assert b"\n- (b) the date on which you commence" in download(page)
    expect(page.locator("#hard-title")).to_contain_text("0 sentences still hard")


def test_a_dropped_word_file_comes_back_with_tracked_changes(page, letter):
    expect(page.get_by_label("Paste your text")).to_be_visible()
    name = "<img src=x>.docx"
    build = """([bytes, name]) => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([new Uint8Array(bytes)], name));
        return dropped;
    }"""
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(build, [list(letter), name])})
    expect(page.get_by_role("status")).to_contain_text("Found 2 changes")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    press(page, "Accept")
    page.reload()
    for button, revisions in (("Download", 0), ("Download with tracked changes", 1)):
        body = zipfile.ZipFile(io.BytesIO(download(page, button))).read("word/document.xml")
        assert (body.count(b"<w:ins "), b">start<" in body, b"prior to" in body) == (revisions, True, True)
    page.get_by_label("Give each reason as a Word comment").check()
    assert REASONS["word"].encode() in zipfile.ZipFile(io.BytesIO(download(page))).read("word/comments.xml")


def test_a_table_asks_for_its_column_and_errors_name_their_cause(page):
    chooser = page.get_by_label("Or choose a file")
    expect(chooser).to_be_visible()
    chooser.set_input_files({"name": "a.docx", "mimeType": "text/plain", "buffer": b"nonsense"})
    expect(page.locator("#error")).to_contain_text("a.docx is corrupt")
    chooser.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"id,note\n1,commence the work\n"})
    page.get_by_label("Which columns").fill("note")
    press(page, "Simplify these columns")
    page.get_by_label("Your own words").fill("=1+")
    press(page, "Use these")
    expect(page.locator("#panel-error")).to_contain_text("would damage")
    press(page, "Accept")
    assert download(page) == b"id,note\n1,start the work\n"


def test_the_first_edits_can_be_reviewed_while_the_rest_are_read(page, engine):
    page.get_by_label("Paste your text").fill("We commence.\n\nIt is slow to purchase.")
    press(page, "Find plainer words")
    press(page, "Accept")
    expect(page.get_by_role("progressbar")).to_be_visible()
    engine.turns.release()
    expect(page.locator(".edit small")).to_have_text(["accepted", "swap 90%"])


def test_a_reading_in_progress_cannot_bring_back_withdrawn_edits(page, engine):
    engine.turns.release()
    paste(page, "It is slow.\n\nWe commence. They purchase food in order to commence.")
    page.get_by_label("Level").select_option("light")
    press(page, "Always keep this term: “commence”")
    expect(page.locator("#document del")).to_have_text(["purchase", "in order to"])
    press(page, "Accept all")
    engine.turns.release(10)
    expect(page.locator(".edit small")).to_have_text(["accepted"])
    assert download(page) == b"It is slow.\n\nWe commence. They purchase food to commence."


def test_neither_a_second_tab_nor_a_refused_file_loses_a_review(page):
    paste(page)
    press(page, "Accept")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_label("Paste your text")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("#file").set_input_files({"name": "a.doc", "mimeType": "text/plain", "buffer": b"old"})
    expect(page.locator("#error")).to_contain_text("save it as .docx")
    url = page.url
    page.close()
    reopened = other.context.new_page()
    reopened.goto(url)
    expect(reopened.locator("#summary")).to_contain_text("1 accepted")


def test_on_a_phone_the_edit_stays_in_view_while_the_panel_is_used(page):
    page.set_viewport_size({"width": 375, "height": 700})
    paste(page, "We commence the work.\n\n" * 60, 60)
    page.locator(".edit").nth(5).click()
    for key in ("Enter", *["Enter"] * 12, *["Tab"] * 6, "x"):
        page.keyboard.press(key)
    edit, panel = (page.locator(selector).bounding_box() for selector in ("#document [tabindex='0']", "#panel"))
    assert 0 <= edit["y"] <= panel["y"] - edit["height"]


def test_own_words_keep_a_hard_wrap(page):
    expect(page.get_by_label("Paste your text")).to_be_visible()
    page.locator("#file").set_input_files({"name": "a.md", "mimeType": "text/plain", "buffer": b"Pay prior\nto June."})
    page.get_by_label("Your own words").fill("ahead of")
    press(page, "Use these")
    expect(page.locator("#summary")).to_contain_text("1 accepted")
    assert download(page).split() == [b"Pay", b"ahead", b"of", b"June."]


def test_a_server_with_a_token_asks_for_it(serve, visit):
    page = visit(serve(token="a-token-of-some-length"))
    page.get_by_label("This server needs its token").fill("a-token-of-some-length")
    press(page, "Use token")
    paste(page)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
def test_axe_finds_no_violation(page, width, scheme):
    def check():
        results = Axe().run(page, options={"rules": {"target-size": {"enabled": True}}})
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    expect(page.get_by_label("Paste your text")).to_be_visible()
    check()
    text = f"{TEXT} We have done all the work, and they will utilize it soon. We hold a lien. {PASSIVE}"
    page.get_by_role("switch").check()
    paste(page, text, len(Simplifier(explain=True).simplify(text).edits))
    press(page, "Accept")
    press(page, "Refuse")
    for summary in page.locator("summary").all():
        summary.click()
    for edit in (page.locator(".edit").first, page.locator(".edit.long")):
        edit.press("Enter")
        check()
