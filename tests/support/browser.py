"""A real browser with the network off, for the tests of pages."""

import shutil

import pytest

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark", "has_touch": True, "is_mobile": True},
}
MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;$script'\""


@pytest.fixture(scope="module")
def tabs():
    """One for each screen, since a new one takes seconds. Each has a list of its requests, errors and alerts."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "this test needs Chromium on PATH"
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
        browser, opened = playwright.chromium.launch(executable_path=chromium, args=flags), {}
        for screen, options in SCREENS.items():
            page, events = browser.new_page(offline=True, **options), []
            for event in ("request", "pageerror", "console", "dialog"):
                page.on(event, lambda happened, events=events: events.append(getattr(happened, "url", happened)))
            opened[screen] = page, events
        yield opened


@pytest.fixture
def open_page(tabs):
    """Opens a file as on a first visit. It may ask for nothing else, and report no error."""
    visits = []

    def opened(screen, file, motion="reduce"):
        page, events = tabs[screen]
        events.clear()
        visits.append((page, events, file))
        page.emulate_media(reduced_motion=motion)
        page.goto(file.as_uri())
        return page

    yield opened
    for page, events, file in visits:
        page.evaluate("localStorage.clear()")
        assert set(events) == {file.as_uri()}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
