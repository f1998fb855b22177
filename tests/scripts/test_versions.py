import pytest

from scripts import versions
from scripts.manifest import ROOT


@pytest.mark.parametrize("test", versions.TESTS)
def test_a_chosen_test_still_exists(test):
    file, _, name = test.partition("::")
    assert f"def {name or 'test_'}" in (ROOT / file).read_text("utf-8")


def test_every_library_has_a_lowest_version_and_a_pin():
    pins = (ROOT / "constraints.txt").read_text().lower().replace("_", "-").splitlines()
    names = {each.split("==")[0].lower() for each in versions.lowest()}
    assert "numpy" in names
    assert names <= {pin.split("==")[0] for pin in pins}
