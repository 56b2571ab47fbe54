"""Stands in for the model that reads facts. It names queries by their words, and variables without their prefix."""

import json
import re

from tests.compiler.authoring.scripted_author import Scripted


class FactReader(Scripted):
    def __init__(self, runs):
        """`runs` are by question."""
        self.runs = runs

    def __call__(self, body):
        text = body["messages"][-1]["content"]
        queries = re.findall(r"^(\d+)\. (.*) Values: .* Variables: (.*)\.$", text, re.MULTILINE)

        def numbered(run):
            number, _, variables = next(query for query in queries if run["query"] in query[1])
            names = {name.rpartition("__")[2]: name for name in variables.split(", ")}
            return run | {"query": int(number), "facts": {names[key]: value for key, value in run["facts"].items()}}

        asked = re.findall(r"^Question (\d+): (.*)", text, re.MULTILINE)
        rows = [{"question": int(number), "runs": [*map(numbered, self.runs[words])]} for number, words in asked]
        return json.dumps({"questions": rows})
