"""A pytest plugin with the system's Chromium, driven by Playwright."""

import os
import shutil
from importlib.util import find_spec

import pytest


@pytest.fixture(scope="module")
def browser():
    """One for each test file, since Playwright holds the thread's event loop while it is open."""
    chromium = shutil.which("chromium")
    if not (chromium and find_spec("playwright")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install chromium and playwright")

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
