import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def pan_data():
    if not os.environ.get("PAN_DATA") or not Path(os.environ["PAN_DATA"]).is_dir():
        pytest.skip("set PAN_DATA to a folder that holds the PAN training corpora")
    return Path(os.environ["PAN_DATA"]).resolve()
