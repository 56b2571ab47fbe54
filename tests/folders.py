import json


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
