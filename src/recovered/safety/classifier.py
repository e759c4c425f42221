"""What the networks make of a text, in log-odds. With no encoder there are no scores."""

from functools import lru_cache

from recovered.encoder import Encoder, load_encoder
from recovered.safety.network import Network
from recovered.safety.phrasing import phrasing_scores

_PHRASING_SHARE = 0.25


def scores(network: str, texts: list[str]) -> list[dict[str, float]]:
    """`network` is "incoming" or "outgoing"."""
    encoder = load_encoder() if texts else None
    return [_scores(encoder, network, text) for text in texts] if encoder else []


@lru_cache(maxsize=8192)
def _scores(encoder: Encoder, network: str, text: str) -> dict[str, float]:
    heard = Network.load(network)(encoder.tokens(text))
    if network == "incoming":
        for output, log_odds in phrasing_scores(text).items():
            heard[output] += _PHRASING_SHARE * (log_odds - heard[output])
    return heard
