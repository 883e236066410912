"""Fixtures that several areas share."""

import shutil

import pytest

# Keep the browser from calling home.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def pytest_itemcollected(item):
    """So that plain `pytest` needs no browser."""
    if "browser" in item.fixturenames:
        item.add_marker("system")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    assert found, "the tests of pages need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def page(browser):
    """An offline page. A script error, a dialog or a request to the network fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, offline=True)
    page, faults = context.new_page(), []

    def note_request(request):
        if not request.url.startswith(("file:", "data:", "blob:")):
            faults.append(request.url)

    page.on("request", note_request)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    context.close()
    assert not faults
