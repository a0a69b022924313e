import pytest

import mlcourse as ml


@pytest.fixture
def read(tmp_path):
    def read(text, /, *args, saved_as="utf-8", **options):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_as))
        return ml.readData(tmp_path / "t.csv", *args, **options)

    return read


@pytest.fixture
def new(tmp_path):
    """Save some new rows, and return their path."""

    def new(text):
        (tmp_path / "new.csv").write_text(text, "utf-8")
        return tmp_path / "new.csv"

    return new
