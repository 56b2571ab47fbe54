"""Every request here goes to the test's own server on loopback."""

import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import constants
from typer.testing import CliRunner

import gymc
from gymc.api.publish import publish
from gymc.cli.app import app
from tests.forging import edit_text
from tests.store.loopback_hub import TOKEN, Hub, Repository


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    server = Hub()
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
    yield server
    server.shutdown()
    server.server_close()


def test_a_run_goes_up_private_and_whole_and_with_no_stray_file(hub, run, tmp_path):
    for stray in (".env", "gym/.env", "adapter/.env", "checkpoints/step-4/optimizer.pt"):
        (run / stray).write_text("a secret")
    done = publish(run, "me/boats", endpoint=hub.url)
    repository = hub.repositories["model", "me/boats"]
    assert (repository.private, done.url) == (True, f"{hub.url}/me/boats")
    assert b"a secret" not in repository.files.values()
    for name, data in repository.files.items():
        (tmp_path / "fetched" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "fetched" / name).write_bytes(data)
    assert gymc.verify(tmp_path / "fetched", strict=True, sha256=done.verification.sha256) is None


LOAD = """
import sys, huggingface_hub, peft, safetensors.torch, transformers
base = transformers.AutoModelForCausalLM.from_pretrained(sys.argv[1])
loaded = peft.get_peft_model_state_dict(peft.PeftModel.from_pretrained(base, "me/boats"), save_embedding_layers=False)
trained = safetensors.torch.load_file(sys.argv[2])
assert trained and all(loaded[name].equal(weights) for name, weights in trained.items())
print(huggingface_hub.snapshot_download("me/boats"))
"""


def test_peft_loads_a_published_run_by_its_name_and_the_download_verifies(hub, finished, tiny_model, tmp_path):
    done = publish(finished, "me/boats", endpoint=hub.url)
    # Another process, as the Hub's client reads its address when it is imported.
    own = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    command = [sys.executable, "-c", LOAD, tiny_model, finished.path / "adapter/adapter_model.safetensors"]
    ran = subprocess.run(command, env=os.environ | own | quiet, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert gymc.verify(ran.stdout.splitlines()[-1], strict=True, sha256=done.verification.sha256) is None
    assert "tokenizer_config.json" in done.files


def test_a_gym_is_a_dataset_and_its_source_goes_only_on_request(hub, small_gym, example, tmp_path):
    publish(small_gym, "me/boats", public=True, endpoint=hub.url)
    repository = hub.repositories["dataset", "me/boats"]
    assert (repository.private, set(repository.files)) == (False, {"gym.json", *small_gym.manifest.files})
    publish(small_gym, "me/boats", public=True, source=shutil.copy(example, tmp_path / "mine.pdf"), endpoint=hub.url)
    assert repository.files["source/boat-club.pdf"] == example.read_bytes()


def test_a_dry_run_lists_the_files_and_makes_no_request(hub, small_gym):
    result = CliRunner().invoke(app, ["publish", str(small_gym.path), "me/boats", "--dry-run", "--endpoint", hub.url])
    assert f"{(small_gym.path / 'data/train.jsonl').stat().st_size:,}  data/train.jsonl\n" in result.stdout
    assert "to the private dataset repository me/boats. Nothing was sent." in result.stdout
    assert hub.requests == []


def test_what_is_refused_is_refused_before_any_request(hub, run, example):
    with pytest.raises(gymc.InputError, match="its hash is not that of a source"):
        publish(run, "me/boats", source=example.with_suffix(".md"), endpoint=hub.url)
    for repo in ("boats", "me/boats/more", "me/a b"):
        with pytest.raises(gymc.InputError, match="Give OWNER/NAME"):
            publish(run, repo, endpoint=hub.url)
    edit_text(run / "README.md", "4 RL steps", "5 RL steps")
    with pytest.raises(gymc.GymcError, match=r"does not verify.*README"):
        publish(run, "me/boats", endpoint=hub.url)
    assert hub.requests == []


@pytest.mark.parametrize("public", [False, True])
def test_a_repository_that_others_see_otherwise_than_was_asked_is_not_written_to(hub, small_gym, public):
    hub.repositories["dataset", "me/boats"] = Repository(private=public)
    with pytest.raises(gymc.InputError, match="so nothing was sent"):
        publish(small_gym, "me/boats", public=public, endpoint=hub.url)
    assert hub.requests == ["POST /api/repos/create", "GET /api/datasets/me/boats"]


def test_a_failing_hub_and_a_bad_token_each_get_one_line(hub, small_gym, monkeypatch):
    hub.commit_status = 500
    with pytest.raises(gymc.GymcError, match=r"^me/boats: the upload to \S+ failed \(status 500\)\. Publish again"):
        publish(small_gym, "me/boats", endpoint=hub.url)
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    with pytest.raises(gymc.InputError, match=r"^me/boats: \S+ refused the token\. Use one that may write there\.$"):
        publish(small_gym, "me/boats", endpoint=hub.url)
