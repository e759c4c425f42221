from pathlib import Path

from tests.surface import surface


def test_the_public_surface_loses_nothing_and_grows_only_on_purpose(tmp_path):
    pinned = set(Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines())
    current = surface(tmp_path)
    assert pinned - current == set(), "Programs rely on these."
    assert current - pinned == set(), "If these are meant to be public, add them to surface.txt."
