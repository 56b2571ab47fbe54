"""What a careful editor of a stored folder would do to cover an edit."""

import hashlib
import json

from gymc.seeds import digest
from gymc.store.files import json_line, sha256
from tests.folders import rows


def edit_json(path, change):
    value = json.loads(path.read_bytes())
    change(value)
    path.write_text(json.dumps(value), "utf-8")


def edit_rows(path, change):
    value = rows(path)
    change(value)
    path.write_bytes("".join(map(json_line, value)).encode())


def edit_text(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def rechain(ledger):
    def link(lines):
        head = ""
        for row in lines:
            del row["hash"]
            text = json.dumps(row, sort_keys=True, separators=(",", ":"))
            head = row["hash"] = hashlib.sha256((head + text).encode()).hexdigest()

    edit_rows(ledger, link)


def rehash(manifest, **fields):
    def change(value):
        value.update(fields, files={name: sha256(manifest.parent / name) for name in value["files"]})

    before = json.loads(manifest.read_bytes())
    change(after := dict(before))
    if after != before:
        manifest.write_text(json.dumps(after), "utf-8")


def cover_evaluation(folder):
    rechain(folder / "ledger.jsonl")
    rehash(folder / "evaluation.json")
    edit_json(folder / "evaluation.json", lambda record: record.update(sha256=digest(record | {"sha256": ""})))


def cover(run):
    """Make the chain and every hash and size in every manifest fit again."""
    rechain(run / "ledger.jsonl")
    rehash(run / "gym/gym.json")
    gym, manifest = (json.loads((run / name).read_bytes()) for name in ("gym/gym.json", "run.json"))
    marks, end, metrics = {}, 0, (run / "metrics.jsonl").read_bytes().splitlines(keepends=True)
    for line in (run / "ledger.jsonl").read_bytes().splitlines(keepends=True):
        row, end = json.loads(line), end + len(line)
        marks[(row["checkpoint"] or "").removesuffix(" without the rule")] = {
            "ledger_head": row["hash"],
            "ledger_bytes": end,
        }
    for mark in manifest["checkpoints"]:
        phases = () if mark["name"] == "step-0" else ("warmup",)
        before = [
            line for line in metrics if (row := json.loads(line))["phase"] in phases or row["step"] <= mark["step"]
        ]
        mark.update(marks.get(mark["name"], {}), metrics_bytes=sum(map(len, before)))
    contents = {name: value for name, value in gym["files"].items() if name != "README.md"}
    rehash(run / "run.json", checkpoints=manifest["checkpoints"], gym_sha256=digest(contents))
    if (run / "evidence.json").exists():
        rehash(run / "evidence.json", run_sha256=sha256(run / "run.json"))
