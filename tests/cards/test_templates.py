import shutil
from functools import partial

import pytest

import gymc
from gymc.api.card import card
from gymc.cards import sandbox
from tests.forging import edit_text, rehash
from tests.scripted_runs import learner, scripted_run


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return gymc.build("countdown", tmp_path_factory.mktemp("built") / "gym", gymc.BuildConfig(tasks=20))


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built.path, tmp_path / "gym")


def test_a_template_is_kept_with_the_gym_so_that_verify_can_render_it(folder, built, tmp_path):
    template = tmp_path / "mine.j2"
    text = (
        '{% extends "dataset.md.j2" %}\r\n{% block title %}{{ super() }}\r\nOur {{ gym.counts.tasks }} é.{% endblock %}'
    )
    template.write_text(text, "utf-16")
    assert "with seed 0.\n\nOur 20 é." in card(folder, template).read_text("utf-8")
    template.unlink()
    with pytest.warns(UserWarning, match="its words are its author's own"):
        assert gymc.verify(folder) is None
    edit_text(folder / "README.md", "Our 20", "Our 21")
    rehash(folder / "gym.json")
    assert "README.md: line" in gymc.verify(folder)
    card(folder, built_in=True)
    assert (folder / "gym.json").read_bytes() == (built.path / "gym.json").read_bytes()
    assert not (folder / "card.md.j2").exists()


def test_a_template_cannot_hide_a_failed_gate_and_an_edited_card_is_not_lost(built, tmp_path):
    run = scripted_run(built, tmp_path / "run", partial(learner, skill=lambda done: 0))
    (tmp_path / "boast.j2").write_text("# A triumph in {{ summary.training.rl_steps }} steps")
    (run.path / "README.md").write_text("my words")
    text = card(run, tmp_path / "boast.j2").read_text("utf-8")
    assert text.index("**The final gate failed.**") < text.index("# A triumph in 4 steps")
    assert (run.path / "edited-1.README.md").read_text() == "my words"
    assert "card.md.j2" in gymc.verify(run, strict=True)


def test_no_card_is_written_for_records_that_do_not_verify(folder):
    edit_text(folder / "gym.json", '"tasks": 20,\n    "splits"', '"tasks": 21,\n    "splits"')
    with pytest.raises(gymc.GymcError, match=r"counts\.tasks is 21"):
        card(folder)


BAD = {
    "a slip": ("one\n{{ gym.titel }}", "line 2: .*titel"),
    "bad syntax": ("one\n{% if %}", "line 2: Expected an expression"),
    "python": ("{{ gym.__class__.__mro__ }}", "unsafe"),
    "a file outside": ('{% include "../render.py" %}', "render.py"),
    "front matter": ("---\nlicense: mit\n---\n", "front matter"),
    "too much text": ("{{ 'a' * 3000000 }}", "too long"),
}


@pytest.mark.parametrize(("text", "message"), BAD.values(), ids=BAD)
def test_a_bad_template_gets_one_line_and_changes_nothing(folder, tmp_path, text, message):
    (tmp_path / "bad.j2").write_text(text)
    before = (folder / "gym.json").read_bytes(), (folder / "README.md").read_bytes()
    with pytest.raises(gymc.InputError, match=rf"bad\.j2: .*{message}"):
        card(folder, tmp_path / "bad.j2")
    assert ((folder / "gym.json").read_bytes(), (folder / "README.md").read_bytes()) == before


def test_a_template_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 2)
    with pytest.raises(gymc.InputError, match="takes more than 2 seconds"):
        sandbox.render_apart("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", {}, "x")


def test_a_template_leaves_the_gyms_hash_alone_and_outlives_a_rebuild(example, tmp_path):
    config = gymc.BuildConfig(tasks=30)
    before = gymc.build(example, tmp_path / "gym", config)
    (template := tmp_path / "mine.j2").write_text("My own words.")
    gymc.card(before, template)
    assert gymc.GymFolder(before.path).manifest.sha256 == before.manifest.sha256
    assert gymc.verify(gymc.build(example, before.path, config), strict=True) is None
    assert "My own words." in gymc.card(before.path).read_text()
