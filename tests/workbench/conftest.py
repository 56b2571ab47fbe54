import json
import shutil

import pytest

import gymc
from gymc.api.view import view
from gymc.types.episode import Reply
from tests.workbench.scripted import MARKUP, ScriptedRun


@pytest.fixture(scope="package", autouse=True)
def private_cache(tmp_path_factory):
    """Only gymc's own cache moves, or the model cache of other tests would move with it."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gymc.workbench.index.user_cache_path", lambda name: folder)
        yield folder


@pytest.fixture(scope="package")
def learned(gym, tmp_path_factory):
    """From always wrong to always right, in 4 steps of 4 groups of 8."""
    path = tmp_path_factory.mktemp("runs") / "learned"
    return ScriptedRun(path, gym, lambda task, rng: [Reply(text="no idea")], steps=4, gate_every=2).finish(0, 1)


@pytest.fixture(scope="package")
def collapsed(gym, tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "collapsed"
    return ScriptedRun(path, gym, lambda task, rng: [Reply(text="violates")], steps=2, seed=1).finish(0, 0)


@pytest.fixture(scope="package")
def marked_up(example, tmp_path_factory):
    """A run with markup in its rulebook's title, a rule's title and text, and every response."""
    folder = tmp_path_factory.mktemp("markup")
    text = example.with_suffix(".md").read_text().replace("# ", "").replace("#", "")
    text = text.replace("Heronmere", f"Heronmere {MARKUP}").replace("Rule 4 Guests", f"Rule 4 Guests {MARKUP}")
    (folder / "rules.txt").write_text(text.replace("(b) A guest", f"The gate says 🛶 {MARKUP} in red.\n\n(b) A guest"))
    gym = gymc.build(folder / "rules.txt", folder / "gym")
    return ScriptedRun(folder / "marked-up", gym, lambda task, rng: [Reply(text=MARKUP)], steps=1).finish(0, 0)


@pytest.fixture(scope="package")
def bench(gym, example, learned, collapsed):
    with view(gym, learned, collapsed, port=0, source=example) as served:
        yield served


@pytest.fixture(scope="package")
def watched(gym, example, tmp_path_factory):
    """One server on a folder, into which tests put gyms and runs of their own. It has the folder as `folder`."""
    folder = tmp_path_factory.mktemp("watched")
    shutil.copytree(gym.path, folder / "boat-club")
    with view(folder, port=0, source=example) as served:
        served.folder = folder
        yield served


@pytest.fixture
def reviewable(gym, watched):
    """A copy of the example's gym that `watched` shows, with its `address` there."""
    name = f"gym-{len(list(watched.folder.iterdir()))}"
    copy = gymc.GymFolder(shutil.copytree(gym.path, watched.folder / name))
    copy.address = f"{watched.url}#/gym/{name}"
    return copy


@pytest.fixture(scope="package")
def examined(example, watched):
    """A run that learns, on a gym with an exam of 12 multiple-choice questions."""
    rows = [
        {
            "question": f"A member turns up with {number} guests. What may the member do?",
            "choices": ["Bring them all in", "Bring three of them in"],
            "answer": "Bring them all in" if number <= 3 else "Bring three of them in",
            "rules": ["Rule 4"],
        }
        for number in range(1, 13)
    ]
    exam = watched.folder / "members.jsonl"
    exam.write_text("".join(json.dumps(row) + "\n" for row in rows))
    gym = gymc.build(example, watched.folder / "with-exam", gymc.BuildConfig(exam=[str(exam)]))
    return ScriptedRun(watched.folder / "examined", gym, lambda task, rng: [Reply(text="no idea")], steps=1).finish(
        0, 1
    )


@pytest.fixture(scope="package")
def marina(example, tmp_path_factory):
    """The example spec's gym."""
    folder = tmp_path_factory.mktemp("spec") / "marina"
    return gymc.build(example.with_name("marina.yaml"), folder, gymc.BuildConfig(tasks=150))


@pytest.fixture
def own_gym(gym, tmp_path):
    return gymc.GymFolder(shutil.copytree(gym.path, tmp_path / "boat-club"))


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture(scope="package")
def tab(browser):
    tab = browser.new_page(viewport={"width": 1440, "height": 900})
    tab.set_default_timeout(60_000)
    return tab


@pytest.fixture
def page(tab):
    """Fails the test on a script's error, a breach of the security policy or a request to another host."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        "request": lambda request: (
            request.url.startswith(("http://127.0.0.1:", "data:", "file:")) or faults.append(request.url)
        ),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.goto("about:blank")
    assert faults == []
