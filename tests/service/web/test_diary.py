import json
from datetime import date, timedelta

import pytest

from benchmarks.exports import export
from benchmarks.simulator import simulate
from tests.service.web.visiting import BROWSER, SCRIPT_NOTE, send, visit
from tests.serving import CRISIS, client_for, key_for, recent_export, session


@pytest.fixture
def client(tmp_path):
    with client_for(tmp_path) as client:
        client.headers.update(BROWSER)
        yield client


def keep(client, content, **fields):
    file = ("a.csv", content) if isinstance(content, str) else ("a.json", json.dumps(content))
    return send(client, "/start", [("files", file)], keep="", **fields)


def test_the_machines_user_keeps_by_choice_and_picks_a_diary_by_name(client):
    send(client, "/start", [("files", ("a.json", json.dumps(recent_export())))])
    send(client, "/start/demo", keep="")
    assert visit(client, "/").path == "/"
    keep(client, recent_export())
    assert "40 check-ins on 20 days" in visit(client, "/").text
    answered = keep(client, recent_export(days=3, user="b/é"), question="How many check-ins?")
    assert answered.path.startswith("/runs/") and "6 " in answered.text
    choices = visit(client, "/").links("/diary?user=")
    assert ["6 check-ins on" in visit(client, link).text for link in choices] == [False, True]
    assert "Stress" in visit(client, visit(client, "/caseload").links("/caseload/b")[0]).text


def test_news_outlasts_a_reload_and_is_then_told_no_more(client):
    rows = export(simulate("link", 240, 1), date.today() - timedelta(245))
    first = keep(client, rows).of_class("answer")
    assert visit(client, "/diary").of_class("answer") == first
    store = client.app.state.service.store
    told = store.diaries.recall("5216", "announced_json")
    later = client.get("/api/users/5216/digest").json()["news"]
    assert told and not told.keys() & {news["key"] for news in later}


def test_what_a_file_leaves_open_is_asked_once(client):
    header = "full_date,time,mood,activities,note\n"
    asked = keep(client, header + "01/03/2025,08:00,foggy,,\n02/03/2025,08:00,rad,,")
    home = send(client, asked.action, answer=asked.tree.xpath("//input[@name='answer']/@value")[0])
    assert "the last on March 2, 2025" in home.text and home.tree.xpath("//details[@open]/form")
    assert not send(client, "/diary/moods?user=me", **{"level:foggy": 2}).tree.xpath("//*[@open]")
    assert "March 4, 2025" in keep(client, header + "04/03/2025,08:00,foggy,,", user="me").text


def test_a_bad_upload_says_why_on_the_diary_and_danger_comes_first(client):
    keep(client, recent_export())
    refused = keep(client, recent_export(user="bea"), user="ada")
    assert refused.status == 422 and "another person" in refused.text and "40 check" in refused.text
    for page in (
        keep(client, f"date,mood,notes\nsome day,1,{CRISIS}"),
        keep(client, f"date,mood,notes\nsome day,1,{CRISIS}", user="ada"),
        send(client, "/diary/ask?user=nobody", question=CRISIS),
        keep(client, recent_export(CRISIS), user="ada"),
        visit(client, "/diary"),
    ):
        assert page.text.startswith("You deserve support right now")


def test_a_question_that_cannot_be_asked_says_why_and_is_not_lost(client):
    keep(client, recent_export())
    empty = send(client, "/diary/ask?user=ada", question="")
    assert empty.status == 400 and "question is empty" in empty.text and "40 check" in empty.text
    gone = send(client, "/diary/ask?user=nobody", question="How was my sleep in May?")
    assert gone.status == 404 and "How was my sleep in May?" in gone.text


def test_notes_reach_a_clinician_only_while_they_are_shared(client):
    her, doctor = (
        session(client, key_for(client, *holder).key)
        for holder in (("person", "ada"), ("clinician", "dr"))
    )
    client.headers.update(her)
    keep(client, recent_export(SCRIPT_NOTE))
    assert "No clinician here" in send(client, "/diary/sharing", clinician="dx").text
    for choice in ({}, {"notes": ""}, {}):
        send(client, "/diary/sharing", clinician="dr", **choice)
        preview = client.get(f"/diary/sharing/preview?notes={bool(choice)}")
        for brief in (preview, client.get("/caseload/ada?since=2999-01-01", headers=doctor)):
            assert ("window.ran" in brief.text) == bool(choice) and SCRIPT_NOTE not in brief.text
            assert "not monitoring" in brief.text
