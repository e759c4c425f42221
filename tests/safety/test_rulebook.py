from pathlib import Path

import pytest

from recovered.safety.passages import passages
from recovered.safety.rulebook import DATA, Rulebook, data_file, plain, rulebook

BOOKS = [path.stem for path in sorted(DATA.glob("*.toml")) if "rule" in data_file(path.stem)]


@pytest.mark.parametrize("name", BOOKS)
def test_every_pattern_compiles_and_needs_some_text(name):
    book = rulebook(name)
    for rule, pattern in book._patterns:
        assert book._regex(pattern).match("  ") is None, pattern
        for part in filter(None, (rule.unless_before, rule.unless_after, rule.unless_near)):
            assert book._regex(part).fullmatch("") is None, part


@pytest.mark.parametrize("name", BOOKS)
def test_the_index_hides_no_match(name):
    book, training = rulebook(name), Path(__file__).parents[2] / "training"
    paths = sorted(training.glob("*ing/*.txt"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    for words in map(plain, lines[::20]):
        assert list(book.matches(words)) == [
            rule.name
            for rule, pattern in book._patterns
            for match in book._regex(pattern).finditer(f" {words} ")
            if not book._excused(rule, match)
        ], words


def test_text_is_spelt_one_way():
    assert plain("I’m gonna eat 1,200kcal!") == "i am going to eat 1,200 calories ."


def test_an_exception_stays_within_its_sentence():
    book = Rulebook({"rule": [{"name": "x", "unless_near": "film", "patterns": ["<storm>"]}]})
    assert book.first_match("A film about a storm.") is None
    assert book.first_match("Saw a film. Then a storm.") == "x"


def test_a_pattern_that_cannot_be_indexed_is_refused():
    with pytest.raises(ValueError, match="plain letters"):
        Rulebook({"rule": [{"name": "x", "patterns": ["<cats?>"]}]})


def test_passages_cover_a_long_text_without_stops():
    words = [f"{first}{second}x" for first in "bcdfghjklm" for second in "bcdfghjklm"]
    cut = [passage.split() for passage in passages(" ".join(words))]
    assert {word for passage in cut for word in passage} == set(words)
    assert max(map(len, cut)) <= 32


def test_a_figure_of_speech_is_taken_out_and_the_rest_kept():
    assert passages("Work is killing me and I want out") == ["work okay and i want out"]
