"""Headless Chromium. Without one these tests are skipped, unless HAIRTRIGGER_NEEDS_BROWSER is set."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = (
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
)  # fmt: skip
DEVICES = {
    "phone": {
        "viewport": {"width": 360, "height": 700},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture(scope="module")
def browser():
    """It lasts for one module, since Playwright's event loop must be gone before a screen's test starts its own."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("HAIRTRIGGER_NEEDS_BROWSER") else pytest.skip
        give_up("the exported pages were not tried in a browser: there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. The test fails if the page raises, is refused anything, or asks for anything else."""
    contexts, troubles = [], []

    def visit(html, device="desktop"):
        path = tmp_path / f"page-{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, reduced_motion="reduce", **DEVICES[device]))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", troubles.append)
        page.on("dialog", troubles.append)
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda asked: asked.url.startswith((path.as_uri(), "data:")) or troubles.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert troubles == []
