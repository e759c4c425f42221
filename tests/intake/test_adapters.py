import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from recovered.diary import DiaryBuilder, Metric
from recovered.errors import InputError
from recovered.intake import create_intake_adapter, intake_adapter_registry
from tests.intake.reading import check_in, file, read, values

TUTORIAL = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text("utf-8")
CANONICAL = {"series": [{"id": "focus", "points": [{"t": "2025-03-14", "v": 4}]}]}


@pytest.fixture
def register():
    def add(transform, can_handle=lambda data: "glow" in data[0]):
        adapter = create_intake_adapter(id="glow", can_handle=can_handle, transform=transform)
        intake_adapter_registry.register(adapter)

    yield add
    intake_adapter_registry.unregister("glow")


def a_diary(intake):
    builder = DiaryBuilder()
    builder.check_in(date(2025, 3, 14))
    for name in ("focus", "weight"):
        builder.add(Metric(name, name), date(2025, 3, 14), float(intake.raw_data[0]["glow"]))
    return builder.build()


async def with_metadata(intake):
    return {"input": CANONICAL, "metadata": {"rows": len(intake.raw_data)}}


@pytest.mark.parametrize("transform", [a_diary, lambda _: CANONICAL, with_metadata])
@pytest.mark.parametrize("source", ['[{"glow": 4}]', file("day,glow\nMon,4\n")])
def test_each_kind_of_result(register, transform, source):
    register(transform)
    intake = read(source)
    assert (intake.report.format, intake.report.metrics) == ("glow", ["focus"])
    assert values(intake, "focus") == [4]


def test_an_adapter_that_trips_does_not_stop_the_others(register):
    register(a_diary, can_handle=lambda data: data["glow"])
    assert values(read([check_in("stress", "low")]), "stress-index") == [2]


@pytest.mark.parametrize("transform", [lambda _: 1 / 0, lambda _: "text"])
def test_a_failing_adapter_is_named(register, transform):
    register(transform)
    with pytest.raises(InputError, match="The glow adapter"):
        read([{"glow": 4}])


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


@pytest.mark.parametrize("installed", [False, True])
def test_the_tutorial(tmp_path, installed):
    adapter, registration, use = blocks("python")
    (tmp_path / "moodjar.py").write_text(adapter)
    if installed:
        group, entry = blocks("toml")[0].splitlines()
        info = tmp_path / "moodjar-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: moodjar\nVersion: 1.0\n")
        group = group.replace("project.entry-points.", "")
        (info / "entry_points.txt").write_text(f"{group}\n{entry}\n".replace('"', ""))
    script = use if installed else registration + use
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == blocks("text")[0], done.stderr
