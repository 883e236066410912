import faults
import pytest


@pytest.fixture
def study(tmp_path):
    faults.write_study(tmp_path / "study")
    return tmp_path / "study"
