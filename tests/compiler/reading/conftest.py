import pytest

from gymc.compiler.reading import read_rulebook


@pytest.fixture(autouse=True)
def _own_ocr_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GYMC_CACHE_DIR", str(tmp_path / ".cache"))


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file with the given name."""

    def read(content, name="rules", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rulebook([path], **options)

    return read
