import json
import re
from unittest.mock import patch

import pytest

from recovered import normalize
from recovered.intake.demo import DEMO_EXPORT
from recovered.service.http.tools import analysis_tools
from tests.serving import (
    CRISIS,
    TAP,
    client_for,
    finished,
    request_for,
    small_export,
    submitted,
)

ENGINE = "/tap/workflows/reasoningEngineWorkflow"
PROFILES = "/admin/agent-profiles"
SECRET = "binged in secret"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with client_for(tmp_path_factory.mktemp("home"), max_body_mb=1) as client:
        yield client


def events_of(client, task_id):
    text = client.get(f"/api/runs/{task_id}/events").text
    return [(name, json.loads(data)) for name, data in re.findall("event: (.*)\ndata: (.*)", text)]


def test_tap_replies_with_the_dashboard_and_stores_it(client):
    reply = client.post(TAP, json=request_for("What was my average stress?"))
    assert reply.json()["query"]["value"] == 2.4
    assert client.get(f"/api/runs/{reply.headers['X-Task-Id']}").json()["result"] == reply.json()


def test_tap_takes_canonical_input_for_either_workflow(client):
    canonical = normalize(small_export(), "What was my average stress?").to_wire()
    output = client.post(ENGINE, json=canonical).json()
    assert output["query"]["value"] == 2.4
    assert client.get(f"/api/runs/{output['taskId']}").json()["result"] == output
    board = client.post(TAP, json=request_for("What are my stress patterns?", canonical)).json()
    assert board["intake"]["format"] == "canonical"


def test_a_run_is_queued_followed_and_finished(client):
    task_id = submitted(client, request_for())
    *progress, (_, board), last = events_of(client, task_id)
    assert last == ("done", {"taskId": task_id, "status": "success", "error": None})
    assert [step["order"] for _, step in progress] == list(range(9))
    assert finished(client, task_id)["result"] == board
    steps = client.get(f"/api/runs/{task_id}/steps").json()
    assert steps[1]["output"]["stats"][0]["n"] == 20


def test_uploads_are_merged_and_take_fields(client):
    rows = small_export()
    files = [("files", (f"{n}.json", json.dumps(rows[n * 20 : n * 20 + 20]))) for n in (0, 1)]
    fields = {"stepToggles": '{"domain": false}', "targetFormat": "dashboard", "country": ""}
    task_id = client.post("/api/runs", files=files, data=fields).json()["taskId"]
    board = finished(client, task_id)["result"]
    assert board["meta"]["dayCount"] == 20
    assert "domain-retrieval" not in board["executedSteps"]


@pytest.mark.parametrize("name", ["userPrompt", "prompt", "user_prompt"])
def test_the_default_question_never_hides_one_that_was_asked(client, name):
    export, asked = json.dumps(small_export()), {name: "What was my average stress?"}
    accepted = client.post("/api/runs", files={"files": ("a.json", export)}, data=asked).json()
    assert finished(client, accepted["taskId"])["result"]["query"]["value"] == 2.4
    analyze = analysis_tools(reads_files=False)[0]
    assert (
        analyze.call(client.app.state.service, {"jsonData": export, **asked})["query"]["value"]
        == 2.4
    )


def test_a_follow_up_needs_no_data_and_need_not_wait(client):
    first = submitted(client, request_for("What was my average stress last week?"))
    follow_up = {"prompt": "and the week before?", "previousTaskId": first}
    second = submitted(client, follow_up)
    third = client.post(TAP, json={**follow_up, "previousTaskId": second}).json()
    assert finished(client, second)["result"]["query"]["window"]["start"] == "2025-03-03"
    assert third["query"]["window"]["end"] == "2025-03-02"
    assert third["query"]["metrics"] == ["stress-index"]


def test_an_idempotency_key_belongs_to_one_request_of_one_person(client):
    key = {"Idempotency-Key": "order 1"}
    first = submitted(client, request_for(), headers=key)
    assert submitted(client, request_for(), headers=key) == first
    assert submitted(client, request_for(userId="grace"), headers=key) != first
    assert client.post("/api/runs", json=request_for("Else?"), headers=key).status_code == 422


def test_history_is_paged_and_erased_by_person(client):
    user = "clinic/7 #2"
    ids = [submitted(client, request_for(userId=user)) for _ in range(3)]
    page = client.get("/api/runs", params={"userId": user, "limit": 2, "offset": 1}).json()
    assert (page["total"], [run["taskId"] for run in page["runs"]]) == (3, ids[1::-1])
    assert client.delete(f"/api/runs/{ids[0]}").json() == {"deleted": 1}
    assert client.delete("/api/users/clinic%2F7%20%232").json() == {"deleted": 2}
    assert client.get(f"/api/runs/{ids[1]}").status_code == 404


def test_each_finding_has_its_days(client):
    board = client.post(
        TAP, json={"jsonData": DEMO_EXPORT.read_text(), "prompt": "How am I?"}
    ).json()
    diary = client.app.state.service.evidence(board["taskId"]).diary
    assert board["findings"]
    for finding in board["findings"]:
        shown = client.get(f"/api/runs/{board['taskId']}/evidence/{finding['id']}").json()
        outcome = finding["metrics"][-1]
        values = {str(day): value for day, value in diary.series[outcome].by_date.items()}
        assert shown["finding"] == finding
        assert {day["group"] for day in shown["days"]} == {"focus", "rest"}
        for day in shown["days"] if finding["kind"] != "cycle" else []:
            assert day["values"][outcome] == values[day["date"]]
            assert list(day["values"]) == finding["metrics"]
    assert any(day["notes"] for day in shown["days"])
    assert client.get(f"/api/runs/{board['taskId']}/evidence/none").status_code == 404


def test_a_failed_run_is_resumed(client):
    with patch("recovered.engine.pipeline.pattern", side_effect=KeyError(SECRET)):
        reply = client.post(TAP, json=request_for(userId="unlucky"))
    assert (reply.status_code, SECRET in reply.text) == (500, False)
    [run] = client.get("/api/runs?userId=unlucky").json()["runs"]
    assert client.post(f"/api/runs/{run['taskId']}/resume").status_code == 202
    assert finished(client, run["taskId"])["status"] == "success"
    assert client.post(f"/api/runs/{run['taskId']}/resume").status_code == 400


def body(**changes):
    return json.dumps(request_for(SECRET, small_export(SECRET, days=3)) | changes)


BAD_REQUESTS = {
    "not JSON": (SECRET, 400, "Failed to parse JSON: "),
    "not UTF-8": (b'{"a": "\xff"}', 400, "Failed to parse JSON: "),
    "a list": ("[]", 400, "The body is not"),
    "a deep body": ("[" * 100_000, 400, "Failed to parse JSON: "),
    "a huge number": ('{"userId": ' + "9" * 5000 + "}", 400, "Failed to parse JSON: "),
    "broken data": (body(jsonData="[" + SECRET), 400, "Failed to parse JSON: "),
    "unknown data": (body(jsonData=[{"a": SECRET}]), 400, "Input format not recognized"),
    "a path": (body(jsonData=str(DEMO_EXPORT)), 400, "Failed to parse JSON: "),
    "deep data": (body(jsonData="[" * 5000 + "]" * 5000), 413, "The JSON is nested"),
    "a deep field": (body(hints=json.loads("[" * 200 + "]" * 200)), 413, "The JSON is nested"),
    "no data": (body(jsonData=None), 422, "The request has no jsonData"),
    "no question": (body(userPrompt=" "), 422, "The request is not valid at userPrompt"),
    "a NUL": (body(userPrompt=SECRET + "\0"), 422, "The request holds a NUL"),
    "a lone surrogate": (body(userId="\ud83d"), 422, "The request holds a NUL"),
    "one in a key": (body(stepToggles={"\ud83d": True}), 422, "The request holds a NUL"),
    "infinity": (body(today=1e999), 422, "The request is not valid at today"),
    "an unknown format": (body(targetFormat=SECRET), 400, "No output adapter"),
    "an unknown run": (body(previousTaskId=SECRET), 404, "There is no run"),
    "too large": (body(hints=["x" * 1_000_000]), 413, "The request is over the limit of 1 MB"),
}


@pytest.mark.parametrize("path", [TAP, "/api/runs"])
@pytest.mark.parametrize("case", BAD_REQUESTS)
def test_bad_input_is_refused_at_once_without_an_echo(client, path, case):
    content, status, beginning = BAD_REQUESTS[case]
    before = client.get("/api/runs").json()["total"]
    reply = client.post(path, content=content)
    assert reply.status_code == status
    assert reply.json()["error"].startswith(beginning)
    assert reply.json().keys() <= {"error", "details"}
    assert SECRET not in reply.text
    assert client.get("/api/runs").json()["total"] == before


@pytest.mark.parametrize(
    "case", ["broken data", "deep data", "no data", "a lone surrogate", "an unknown run"]
)
def test_someone_in_danger_gets_support_despite_bad_input(client, case):
    content = json.dumps(json.loads(BAD_REQUESTS[case][0]) | {"userPrompt": CRISIS + "\0"})
    accepted = client.post("/api/runs", content=content).json()
    replies = [client.post(path, content=content).json() for path in (TAP, ENGINE, TAP + "x")]
    for reply in [accepted, finished(client, accepted["taskId"])["result"], *replies]:
        assert reply["safety"]["level"] == "crisis"
        assert reply["safety"]["resources"]


def test_support_does_not_wait_for_the_queue(client):
    assert client.post("/api/runs", json=request_for(CRISIS)).json()["safety"]["level"] == "crisis"
    assert list(client.post("/api/runs", json=request_for()).json()) == ["taskId"]


def test_several_people_are_listed_to_choose_from(client):
    export = small_export() + small_export(user="grace")
    reply = client.post("/api/runs", json=request_for(export=export))
    assert reply.json()["details"] == {
        "type": "SeveralPeopleError",
        "people": ["ada", "grace"],
        "question": "Whose diary is this?",
        "choices": [{"label": who, "option": "userId", "value": who} for who in ("ada", "grace")],
    }


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/runs/nonsense", 404),
        ("GET", "/api/runs/%00/events", 404),
        ("DELETE", "/api/users/a%00", 422),
        ("GET", "/api/runs?offset=" + "9" * 30, 422),
        ("GET", "/nowhere", 404),
        ("PUT", "/api/runs", 405),
    ],
)
def test_bad_addresses_get_the_same_shape_of_error(client, method, path, status):
    reply = client.request(method, path)
    assert (reply.status_code, "error" in reply.json()) == (status, True)


def test_profiles_are_updated_under_each_prefix(client):
    for version, prefix in enumerate(("", "/admin-api", "/dashboard/admin-api"), 2):
        change = {
            "agentId": "reasoning-temporal",
            "deploymentName": f"m{version}",
            "temperature": 0.3,
        }
        profile = client.post(prefix + PROFILES, json=change).json()
        assert (profile["version"], profile["llmOverrides"]["temperature"]) == (version, 0.3)
        assert profile in client.get(prefix + PROFILES).json()
    its = f"{PROFILES}/reasoning-temporal"
    assert client.post(f"{its}/rollback", json={"version": 1}).json()["version"] == 5
    client.post(f"{its}/weights", json={"weights": {"2": 1, "5": 3}})
    history = client.get(f"{its}/versions").json()
    assert (len(history["versions"]), history["weights"]) == (5, {"2": 1, "5": 3})
    assert client.post(PROFILES, json={**change, "temperature": 2.1}).status_code == 422
    assert client.post(PROFILES, json={**change, "agentId": "nobody"}).status_code == 404


def test_the_docs_page_lists_every_route_and_loads_nothing(client):
    page = client.get("/docs").text
    assert all(path in page for path in client.get("/openapi.json").json()["paths"])
    assert not re.search(r"<script|<link|https?://", page)
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
