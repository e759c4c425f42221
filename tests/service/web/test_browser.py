"""The app in Chromium, against `recovered serve` with keys and a stand-in model."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from recovered.engine.agents import Agent
from tests.fake_model import KIND_WORD
from tests.service.web.browsing import (
    KEY,
    answered,
    ask,
    audit,
    file_of,
    follow,
    start,
    tab_to,
)
from tests.service.web.visiting import DAYLIO, SCRIPT_NOTE, table, weekend_diary
from tests.serving import CRISIS

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "diary.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_conversation_opens_onto_days_and_a_report(signed_in):
    page = signed_in()
    page.evaluate(DROP, weekend_diary(SCRIPT_NOTE))
    expect(page.get_by_role("button", name="Remove diary.csv")).to_be_visible()
    audit(page)
    asked = [
        "What was my average mood in March?",
        "And in April?",
        "Is my mood better at weekends?",
    ]
    page.get_by_label("What would you like to know?").fill(asked[0])
    follow(page, "Look at my check-ins", "button")
    answered(page)
    for question in asked[1:]:
        ask(page, question)
    expect(page.locator(".asked")).to_have_text([f"You: {question}" for question in asked])
    expect(page.locator(".asked").last).to_be_in_viewport()
    april = page.locator(".turn").nth(1)
    expect(april.get_by_role("img", name=re.compile("Marked: Apr 1 – Apr 30"))).to_be_visible()
    expect(page.locator(".turn .chart")).to_have_count(3)
    audit(page)

    with page.expect_navigation():
        april.get_by_title("Apr 7 – Apr 13, 2025").click()
    expect(page.locator("blockquote")).to_have_text(
        [f"{SCRIPT_NOTE} {n}" for n in range(41, 34, -1)]
    )
    audit(page)
    follow(page, re.compile("^Month$"))
    expect(page.locator(".days > li")).to_have_count(30)

    follow(page, "Overview")
    audit(page)
    follow(page, re.compile("See the days.*higher at weekends"))
    expect(page.locator("blockquote").first).to_have_text(f"{SCRIPT_NOTE} 69")

    follow(page, "Back to the overview")
    follow(page, "Report")
    audit(page)
    page.get_by_label("Your notes").check()
    follow(page, "Preview", "button")
    page.get_by_label("May 11, 2025", exact=True).uncheck()
    audit(page)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download PDF").click()
    assert saving.value.path().read_bytes().startswith(b"%PDF")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Web page").click()
    page.set_content(saving.value.path().read_text())
    expect(page.get_by_text("tea 68")).to_be_visible()
    expect(page.get_by_text("tea 69")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_a_note_with_a_weight_is_folded_until_it_is_opened(signed_in):
    page, notes = signed_in(), ["Blood test at the GP", "I weighed 48 kg today"]
    start(page, table(2, mood=[3, ""].__getitem__, notes=notes.__getitem__))
    follow(page, re.compile("^Days$"))
    expect(page.get_by_text(notes[0])).to_be_visible()
    expect(page.get_by_text(notes[1])).to_be_hidden()
    page.get_by_text("Open this note").click()
    expect(page.get_by_text(notes[1])).to_be_visible()


def test_files_are_added_one_after_another(signed_in):
    page = signed_in()
    for name in ("mood", "energy", "stress"):
        file = file_of(table(3, **{name: lambda day: day + 1}), f"{name}.csv")
        page.get_by_label("Choose your export").set_input_files(file)
    page.get_by_role("button", name="Remove energy.csv").click()
    follow(page, "Look at my check-ins", "button")
    answered(page)
    expect(page.locator(".titled h3")).to_have_text(["Mood", "Stress"])


@pytest.mark.parametrize("script", [True, False])
def test_back_never_resends_a_form_and_typed_words_stay(signed_in, script):
    page, words = signed_in(java_script_enabled=script), "What was my average mood?"
    box = page.locator("[name=question]").first

    def away_and_back():
        follow(page, "Get support")
        page.go_back()

    start(page, "not a diary", words)
    away_and_back()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(box).to_have_value(words)

    start(page, "date,mood\n01/02/2025,3\n02/02/2025,4\n", words)
    away_and_back()
    follow(page, "Discard my files", "button")
    expect(box).to_have_value(words)

    start(page, weekend_diary(), words)
    too_long = "and then " * 400 + "what?"
    box.fill(too_long)
    follow(page, re.compile("^Ask$"), "button")
    away_and_back()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(box).to_have_value(too_long)

    box.fill("Half a thought")
    away_and_back()
    expect(box).to_have_value("Half a thought")


def test_a_draft_outlasts_other_pages_and_signing_in_until_it_is_asked(signed_in):
    page, words = signed_in(), "What was my highest mood?"
    box = page.get_by_label("Your next question")
    start(page, weekend_diary(), "What was my average mood?")
    box.fill(words)
    follow(page, "Report")
    follow(page, "Conversation")
    expect(box).to_have_value(words)
    page.context.clear_cookies()
    box.press("Enter")
    page.get_by_label("Key").fill(KEY)
    follow(page, "Sign in", "button")
    expect(box).to_have_value(words)
    follow(page, re.compile("^Ask$"), "button")
    answered(page)
    expect(page.locator(".asked")).to_have_count(2)
    expect(box).to_be_empty()


def test_deleting_can_be_cancelled_keeps_its_place_and_survives_a_double_click(signed_in):
    page = signed_in(viewport={"width": 375, "height": 400})
    start(page, DAYLIO, "What was my average mood?")
    answered(page)
    conversation = page.url
    for _ in range(2):
        page.goto("/")
        start(page, table(3, mood=lambda day: day + 1), "What was my highest mood?")
    page.goto(conversation)
    follow(page, "History")
    third = page.locator("main section").nth(2)
    expect(third).to_contain_text(re.compile(r"Daylio[\s\S]*Mar 1 – Mar 4, 2025"))
    third.get_by_role("button", name="Delete").click()
    third.get_by_role("button", name="Cancel").click()
    expect(third.get_by_role("button", name="Yes, delete it")).to_be_hidden()
    third.get_by_role("button", name="Delete").click()
    with page.expect_navigation():
        third.get_by_role("button", name="Yes, delete it").dblclick()
    expect(page.get_by_role("status")).to_have_text("Deleted 1 question.")
    expect(page.get_by_role("status")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
    page.get_by_role("button", name="Delete").first.click()
    audit(page)
    for _ in range(2):
        page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("You deleted this")


def test_the_computed_answer_comes_first_and_the_checked_wording_follows(signed_in, writing):
    page = signed_in()
    writing.clear()
    follow(page, "Try the demo", "button")
    expect(page.locator(".answer")).not_to_be_empty()
    expect(page.locator("[data-status=running]")).to_have_text(["Writing your answer"])
    expect(page.locator(".answer")).not_to_contain_text(KIND_WORD)
    page.get_by_label("Your next question").fill("Half a thought")
    writing.set()
    expect(page.locator(".answer")).to_contain_text(KIND_WORD)
    expect(page.get_by_label("Your next question")).to_have_value("Half a thought")
    audit(page)

    follow(page, "Trace of this run")
    page.get_by_text("temporal-analysis").first.click()
    expect(page.get_by_role("link", name=f"{Agent.ANSWER}, version 1")).to_be_visible()
    audit(page)


def test_an_operator_edits_a_profile(signed_in):
    page = signed_in()
    follow(page, "Operator")
    audit(page)
    follow(page, "Graph")
    audit(page)
    page.go_back()
    follow(page, Agent.PHRASING)
    stale = page.context.new_page()
    stale.goto(page.url)
    page.get_by_label("System prompt").fill("Be brief.")
    follow(page, "Start a trial", "button")
    follow(page, "Save as a new version", "button")
    expect(page.get_by_role("status")).to_contain_text("Nothing had changed")

    stale.get_by_label("System prompt").fill("An older idea")
    follow(stale, "Save as a new version", "button")
    expect(stale.get_by_role("alert")).to_be_visible()
    expect(stale.get_by_label("System prompt")).to_have_value("An older idea")
    expect(stale.get_by_text("95% on version 1, 5% on version 2")).to_be_visible()
    stale.close()

    for version in (1, 2):
        page.get_by_label(f"Weight of version {version}").fill("0")
    follow(page, "Save the weights", "button")
    expect(page.get_by_role("alert")).to_contain_text("Every weight is 0")
    page.get_by_label("Weight of version 1").fill("1")
    page.get_by_label("Weight of version 2").fill("4")
    follow(page, "Save the weights", "button")
    expect(page.get_by_text("80% of people")).to_be_visible()
    audit(page)
    follow(page, "Roll back to version 1", "button")
    expect(page.get_by_role("status")).to_have_text("Restored as version 3.")
    editor = urlsplit(page.url).path
    follow(page, "Sign out", "button")
    page.goto(editor, wait_until="commit")
    expect(page.get_by_role("heading", level=1)).to_have_text("This page needs the admin key")
    audit(page)
    for key in ("wrong", KEY):
        page.get_by_label("Key").fill(key)
        follow(page, "Sign in", "button")
    expect(page.get_by_role("heading", level=1)).to_have_text(Agent.PHRASING)


def test_the_keyboard_alone_reaches_an_answer_and_support(signed_in):
    page = signed_in()
    tab_to(page, 'type="file"')
    with page.expect_file_chooser() as choosing:
        page.keyboard.press("Space")
    choosing.value.set_files(file_of("date,mood\n01/02/2025,3\n02/02/2025,4\n"))

    def enter():
        with page.expect_navigation():
            page.keyboard.press("Enter")

    tab_to(page, "Look at my check-ins")
    enter()
    audit(page)
    tab_to(page, 'name="answer"')
    page.keyboard.press("Space")
    enter()
    answered(page)
    tab_to(page, 'id="question"')
    page.keyboard.type(CRISIS)
    enter()
    answered(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("You deserve support right now")
    audit(page)
    tab_to(page, "Choose your country")
    enter()
    tab_to(page, "<select")
    page.keyboard.type("Ireland")
    tab_to(page, "Show local lines")
    enter()
    expect(page.get_by_role("link", name="116 123")).to_be_visible()
    audit(page)


def test_forms_work_without_script(signed_in):
    page = signed_in(java_script_enabled=False)
    page.locator("noscript summary").click()  # Playwright reads no text inside a noscript.
    page.locator("noscript input").first.set_input_files(file_of(table(9, stress=lambda day: 2)))
    start(page, DAYLIO)
    expect(page.locator(".titled h3")).to_have_text(["Mood", "Stress"])
    follow(page, "What was my average mood", "button")
    follow(page, "Give your moods levels")
    page.get_by_label("Wobbly").select_option("2")
    follow(page, "Use these levels", "button")
    expect(page.locator(".answer").last).to_contain_text("2.5")
    follow(page, re.compile("^Days$"))
    page.get_by_label("Go to a date").fill("2025-03-02")
    follow(page, "Show these days", "button")
    expect(page.locator(".days > li")).to_have_text([re.compile("March 2.*wobbly", re.DOTALL)])
    follow(page, "Report")
    follow(page, "Preview", "button")
    with page.expect_download():
        page.get_by_role("button", name="Web page").click()
    follow(page, "History")
    page.get_by_role("button", name="Delete this whole upload").first.click()
    follow(page, "Yes, delete them all", "button")
    expect(page.get_by_role("status")).to_have_text("Deleted 3 questions.")


@pytest.mark.parametrize("script", [True, False])
def test_danger_gets_support_with_no_file_an_oversize_one_or_the_demo(signed_in, script):
    page = signed_in(java_script_enabled=script)
    oversize = file_of("x" * 3_000_000)
    for files, button in (([], "Look at my"), ([oversize], "Look at my"), ([], "Try the demo")):
        page.goto("/")
        page.get_by_label("What would you like to know?").fill(CRISIS)
        page.get_by_label("Choose your export").set_input_files(files)
        follow(page, button, "button")
        expect(page.get_by_role("heading", name="You deserve support right now")).to_be_visible()
