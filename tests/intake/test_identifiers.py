import pytest

from recovered.intake.cells import identifier, identifiers

CELLS = ["7", "007", "5,216", "1234,567", "1,234,567", "1,23", "5216.0", " 8", "1\n2", "", "n/a", 9]


@pytest.mark.parametrize("cell", CELLS)
def test_a_column_of_ids_is_read_as_each_cell_is(cell):
    assert identifiers(["18,000", cell]) == ["18000", identifier(cell)]
