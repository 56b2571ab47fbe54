import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from pypdf import PdfWriter

import gymc
from gymc.api.view import view
from gymc.store.reviews import read_reviews
from gymc.workbench.documents import remember_documents
from gymc.workbench.pages import PdfPages
from tests.workbench.asking import fetch, get, post

REJECTION = {"kind": "rule", "id": "Rule 4", "decision": "rejected"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "rebound.example"}, 403),
        ({"host": "127.0.0.1.rebound.example"}, 403),
        ({"origin": "https://site.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec_fetch_site": "cross-site"}, 403),
        ({"sec_fetch_site": "same-site"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(bench, headers, status):
    assert urlsplit(bench.url).hostname == "127.0.0.1"
    assert fetch(bench, "/api/contents", **headers)[0] == status


def test_a_link_from_another_site_opens_the_page_under_a_strict_policy(bench):
    status, headers, _ = fetch(bench, "/", sec_fetch_site="cross-site")
    policy = headers["content-security-policy"]
    assert status == 200
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_a_review_needs_the_token_and_the_origin(own_gym):
    with view(own_gym, port=0) as bench:
        token, address = get(bench, "contents")["token"], "/api/gyms/boat-club/review"
        for headers in ({}, {"x_gymc_token": "guess"}, {"x_gymc_token": token, "origin": "https://site.example"}):
            assert fetch(bench, address, REJECTION, **headers)[0] == 403
        assert read_reviews(own_gym.path).entries == ()
        assert fetch(bench, address, REJECTION, x_gymc_token=token)[0] == 200
    assert [entry.id for entry in read_reviews(own_gym.path).entries] == ["Rule 4"]


def test_a_runs_copy_of_its_gym_takes_no_review(bench, learned):
    assert "no build reads" in post(bench, "gyms/learned/review", **REJECTION)["problem"]
    assert not (learned.gym.path / "reviews.json").exists()


@pytest.mark.parametrize(
    "path",
    ["/../routes.py", "/%2e%2e/routes.py", "/gym.json", "/api/gyms/..", "/api/gyms/..%2f..", "/api/runs/boat-club"],
)
def test_no_address_is_a_path(bench, path):
    assert fetch(bench, path)[0] == 404


def test_a_link_out_of_the_gym_is_not_followed(own_gym, tmp_path):
    shutil.move(own_gym.path / "rules.yaml", tmp_path / "private.yaml")
    (own_gym.path / "rules.yaml").symlink_to(tmp_path / "private.yaml")
    with view(own_gym, port=0) as bench:
        assert "is a link to a place outside" in get(bench, "gyms/boat-club/rule", id="Rule 4")["problem"]


@pytest.mark.parametrize(
    ("path", "query", "words"),
    [
        ("gyms/boat-club/rule", {"id": "Rule 999"}, "no rule Rule 999"),
        ("gyms/boat-club/page", {"id": "Rule 4", "number": 99}, "no page 99"),
        ("runs/learned/samples", {"step": "two"}, "step: "),
        ("runs/learned/samples", {"page": 10**30}, "page: "),
        ("runs/learned/sample", {"number": 10**9}, "is not an episode"),
        ("runs/learned/gate", {"checkpoint": "step-9"}, "no gate on holdout at step-9"),
    ],
)
def test_a_bad_link_gets_one_line(bench, path, query, words):
    assert words in get(bench, path, **query)["problem"]


def test_the_document_is_found_by_its_hash(own_gym, example, here, monkeypatch, tmp_path_factory):
    def pages():
        with view(own_gym, port=0) as bench:
            return get(bench, "gyms/boat-club/rule", id="Rule 4")["source"]["pages"]

    monkeypatch.setenv("XDG_STATE_HOME", str(here / "state"))
    (here / example.name).write_bytes(example.read_bytes() + b"% another edition")
    assert pages() == []
    shutil.copyfile(example, here / "renamed.pdf")
    assert pages()
    far = tmp_path_factory.mktemp("far") / "club.pdf"
    shutil.move(here / "renamed.pdf", far)
    assert pages() == []
    remember_documents([far.parent])
    assert pages()


def test_an_encrypted_document_is_drawn_with_its_password(example, tmp_path, monkeypatch):
    writer = PdfWriter(clone_from=example)
    writer.encrypt("oars", algorithm="AES-256")
    writer.write(tmp_path / "locked.pdf")
    with pytest.raises(gymc.InputError, match="GYMC_PDF_PASSWORD"):
        PdfPages(tmp_path / "locked.pdf").sheet(1)
    monkeypatch.setenv("GYMC_PDF_PASSWORD", "oars")
    assert PdfPages(tmp_path / "locked.pdf").sheet(1) == PdfPages(example).sheet(1)


def test_bad_arguments_get_one_line(gym, bench, example, tmp_path):
    for target in (tmp_path, tmp_path / "absent", example):
        with pytest.raises(gymc.InputError, match="neither a gym, a run nor a folder of them"):
            view(target)
    with pytest.raises(gymc.InputError, match="no open gym was built from it"):
        view(gym, source=example.with_suffix(".md"))
    with pytest.raises(gymc.InputError, match="it is in use"):
        view(gym, port=urlsplit(bench.url).port)


def test_a_folder_of_runs_takes_in_new_ones_and_survives_a_damaged_one(learned, tmp_path):
    shutil.copytree(learned.path, tmp_path / "run-1")
    with view(tmp_path, port=0) as bench:
        shutil.copytree(learned.path, tmp_path / "run-2")
        (tmp_path / "run-1/run.json").write_text("{")
        first, second = get(bench, "contents")["runs"]
    assert "run.json: damaged" in first["problem"]
    assert (second["name"], second["last"]["outcome"]) == ("run-2", "pass")


def test_a_rebuilt_gym_is_read_again(own_gym, example):
    with view(own_gym, port=0) as bench:
        assert get(bench, "gyms/boat-club/rule", id="Rule 4")["sets"]
        post(bench, "gyms/boat-club/review", **REJECTION)
        gymc.build(example, own_gym.path)
        assert get(bench, "gyms/boat-club/rule", id="Rule 4")["sets"] == []
        assert get(bench, "gyms/boat-club")["applied_reviews"]["rejected_rules"] == 1


def test_a_rule_with_many_tasks_shows_some_and_always_the_chosen_one(bench, gym, monkeypatch):
    monkeypatch.setattr("gymc.workbench.views.rules.MOST_ALIKE", 1)
    own = [task.task_id for task in gym.tasks_by_id.values() if "Rule 4" in task.applicable_rules]
    found = get(bench, "gyms/boat-club/rule", id="Rule 4", task=own[-1])
    shown = [task["task_id"] for tasks in found["sets"] for task in tasks]
    assert own[-1] in shown and len(shown) < len(own) == found["tasks"]
    assert get(bench, "gyms/boat-club/tasks", rule="Rule 4")["total"] == len(own)


def test_a_run_of_format_1_opens(example):
    with view(example.parent.parent / "tests/store/format_1", port=0) as bench:
        assert get(bench, "runs/format_1")["last"]["overall"]["tasks"] > 0
        assert get(bench, "runs/format_1/sample", number=1)["episode"]["checkpoint"] == "step-0"
        rule = get(bench, "gyms/format_1")["rules"][0]["id"]
        assert get(bench, "gyms/format_1/rule", id=rule)["forms_problem"] is None
        assert get(bench, "pairs", first="format_1", second="format_1")["total"] > 0


def test_the_command_finds_the_runs_here_imports_no_torch_and_stops_on_ctrl_c(learned, here):
    shutil.copytree(learned.path, here / "runs/club-1")
    program = "import sys, typer; sys.modules['torch'] = None; from gymc.cli.viewing import view; typer.run(view)"
    with subprocess.Popen(
        [sys.executable, "-c", program, "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell's background job ignores it.
    ) as command:
        try:
            bench = SimpleNamespace(url=command.stdout.readline().strip())
            assert get(bench, "runs/club-1/sample", number=1)["episode"]["reward"] == 0
        finally:
            command.send_signal(signal.SIGINT)
    assert command.returncode == 0
