import nltk
import pytest

from toolkit.pipeline.steps import english
from toolkit.web.server import FETCH_NLTK_DATA, fetch_if_asked


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """The packages that NLTK is asked for, on a machine that has none and where every download fails."""
    names = []
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(nltk, "download", lambda name, **_: names.append(name))
    return names


def test_nothing_is_fetched_unasked(asked, monkeypatch):
    monkeypatch.delenv(FETCH_NLTK_DATA, raising=False)
    fetch_if_asked()
    assert asked == []


def test_a_failed_fetch_is_reported_and_the_start_goes_on(asked, monkeypatch, capsys):
    monkeypatch.setenv(FETCH_NLTK_DATA, "1")
    fetch_if_asked()
    assert (asked, english.has_nltk_data()) == (["cmudict"], False)
    assert "built-in dictionary" in capsys.readouterr().err


def test_fetched_data_is_found(asked, monkeypatch, tmp_path, nltk_packages, capsys):
    monkeypatch.setenv(FETCH_NLTK_DATA, "1")
    monkeypatch.setattr(nltk, "download", lambda name, **_: name == "cmudict" or nltk_packages(tmp_path))
    fetch_if_asked()
    assert (english.has_nltk_data(), capsys.readouterr().err) == (True, "")
