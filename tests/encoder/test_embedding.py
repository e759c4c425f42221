from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from recovered.encoder import Encoder, LinearHead, embedding
from recovered.encoder.hub import DEFAULT_MODEL, ModelUnavailableError, cached_folder
from training.heads import fit_linear


def test_like_texts_are_near_and_each_is_embedded_once(encoder):
    slept, rested, invoice = encoder.vectors(["I slept well", "a restful night", "pay the bill"])
    assert slept @ slept == pytest.approx(1)
    assert slept @ rested > slept @ invoice + 0.2
    assert encoder.vector("I slept well") is encoder.vector("I slept well")
    assert encoder.vectors([]).shape == (0, 384)


def test_a_vector_does_not_depend_on_its_neighbours_or_its_thread(encoder):
    texts = ["fine", "", "\ud800", "a much longer note about the day " * 50]
    with ThreadPoolExecutor(4) as pool:
        apart = list(pool.map(Encoder(cached_folder(DEFAULT_MODEL)).vector, texts))
    assert np.array_equal(apart, encoder.vectors(texts))


def test_another_model_is_refused(encoder, monkeypatch):
    monkeypatch.setattr(embedding, "_PROBE", "what another model would make of it")
    with pytest.raises(ModelUnavailableError, match="trained on"):
        Encoder(cached_folder(DEFAULT_MODEL))


def test_a_head_is_fitted_saved_and_loaded(tmp_path):
    vectors = np.eye(3, dtype=np.float32)[[0, 0, 0, 1, 2]]
    fit_linear([vectors], ["a", "a", "a", "b", "c"]).save(tmp_path / "head.npz")
    chances = LinearHead.load(tmp_path / "head.npz")(vectors[3])
    assert next(iter(chances)) == "b"
    assert chances["b"] > 0.95
    assert sum(chances.values()) == pytest.approx(1)
