"""The GPU benchmark cannot be tried where it matters, so its code runs here at toy sizes."""

import importlib
from pathlib import Path

import pytest

from gymc.policies.local.logits import Head


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module("gpu")


def test_the_gpu_benchmark_checks_and_times_its_three_steps(benchmark, capsys):
    benchmark.main(["--tiny"])
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[-3:]]
    assert [row[0] for row in rows] == ["rulebook", "long", "harness"]
    assert all(float(row[3]) > 0 for row in rows)


def test_the_gpu_benchmark_fails_on_a_wrong_gradient(benchmark, monkeypatch):
    right = Head.logprobs
    monkeypatch.setattr(Head, "logprobs", lambda *given: 1.1 * (found := right(*given)) - 0.1 * found.detach())
    with pytest.raises(SystemExit, match="does not agree"):
        benchmark.main(["--tiny"])
