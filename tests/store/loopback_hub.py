"""A server on loopback that speaks the routes by which huggingface_hub makes a repository, commits and downloads."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "hf_only_for_tests"
COMMIT = "0" * 40
LARGE = (".safetensors", ".pdf")
"""These go by Git LFS, as on the Hub."""


@dataclass
class Repository:
    private: bool
    files: dict = field(default_factory=dict)


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Routes)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories, self.blobs, self.requests = {}, {}, []
        self.commit_status = 200
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()


class Routes(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(f"{self.command} {self.path}")
        status, reply = self.route(self.path.partition("?")[0], body)
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT)
        if status == 404 and "/resolve/" in self.path:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    do_GET = do_HEAD = do_POST = do_PUT = respond

    def route(self, path, body):
        hub = self.server
        if path.startswith("/blobs/"):
            hub.blobs[hashlib.sha256(body).hexdigest()] = body
            return 200, {}
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"error": "Invalid credentials in Authorization header"}
        if path == "/api/validate-yaml":
            return 200, {}
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path.endswith(".git/info/lfs/objects/batch"):
            objects = json.loads(body)["objects"]
            return 200, {"objects": [o | {"actions": {"upload": {"href": f"{hub.url}/blobs/x"}}} for o in objects]}
        if found := re.fullmatch(r"/([^/]+/[^/]+)/resolve/\w+/(.+)", path):
            data = hub.repositories["model", found[1]].files.get(found[2])
            return (404, {"error": "Entry not found"}) if data is None else (200, data)
        if found := re.fullmatch(r"/api/models/([^/]+/[^/]+)/(revision|tree)/\w+", path):
            files = hub.repositories["model", found[1]].files
            if found[2] == "tree":
                return 200, [{"type": "file", "path": p, "size": len(d), "oid": COMMIT} for p, d in files.items()]
            return 200, {"id": found[1], "sha": COMMIT, "siblings": [{"rfilename": name} for name in files]}
        found = re.fullmatch(r"/api/(model|dataset)s/([^/]+/[^/]+)(?:/(preupload|commit)/main)?", path)
        if not found or (repository := hub.repositories.get(found.group(1, 2))) is None:
            return 404, {"error": "Not found"}
        if found[3] == "preupload":
            modes = {f["path"]: "lfs" if f["path"].endswith(LARGE) else "regular" for f in json.loads(body)["files"]}
            return 200, {"files": [{"path": p, "uploadMode": mode, "shouldIgnore": False} for p, mode in modes.items()]}
        if found[3] == "commit":
            return self.commit(repository, found[2], map(json.loads, body.splitlines()))
        return 200, {"id": found[2], "private": repository.private}

    def create(self, asked):
        key = (asked["type"], f"{asked['organization']}/{asked['name']}")
        existed = key in self.server.repositories
        self.server.repositories.setdefault(
            key, Repository(asked.get("private") or asked.get("visibility") == "private")
        )
        return 409 if existed else 200, {"url": f"{self.server.url}/{'datasets/' * (key[0] == 'dataset')}{key[1]}"}

    def commit(self, repository, name, lines):
        if self.server.commit_status != 200:
            return self.server.commit_status, {"error": "Not now"}
        for line in lines:
            if line["key"] == "file":
                repository.files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "lfsFile":
                repository.files[line["value"]["path"]] = self.server.blobs[line["value"]["oid"]]
        return 200, {"commitUrl": f"{self.server.url}/{name}/commit/{COMMIT}", "commitOid": COMMIT}
