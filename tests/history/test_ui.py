"""`oial ui`, in a real browser."""

import json
import shutil
import signal
import socket
import sys
import time

import psutil
import pytest

from tests.support.command import oial


def test_a_port_that_is_taken_is_bad_input(past):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = oial("ui", "--port", taken.getsockname()[1])
    assert status == 2 and "in use" in err


@pytest.mark.extended
def test_a_sweeps_point_is_found_with_its_metrics_and_plot_in_a_store_that_was_copied(past, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "this test needs Chromium on PATH"
    ui = psutil.Popen([sys.executable, "-m", "oial_dist", "ui", "--json"], stdout=-1, text=True)
    try:
        url = json.loads(ui.stdout.readline())["url"]
        family = ui.children(recursive=True)
        listening = [one.laddr.ip for member in family for one in member.net_connections() if one.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        with sync_playwright() as playwright:
            offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            expect.set_options(timeout=60_000)
            page.set_default_timeout(60_000)
            page.goto(url)
            expect(page.get_by_role("columnheader", name="one_in").first).to_be_visible()
            page.get_by_role("gridcell").filter(has_text="sweep over rules").get_by_role("button").click()
            page.get_by_role("link", name="far_first deck.ranks=4").click()

            point = past.points[1]
            assert page.url.endswith(point["mlflow_run_id"])
            wins = page.get_by_role("row").filter(has=page.get_by_role("link", name="wins", exact=True))
            expect(wins.get_by_role("cell").nth(1)).to_have_text(str(point["wins"]))
            expect(page.get_by_text("95% interval: 1 in").first).to_be_visible()
            page.get_by_role("tab", name="Artifacts").click()
            page.get_by_text("histogram.csv").first.click()
            expect(page.get_by_role("columnheader", name="share").first).to_be_visible()
            page.get_by_text("histogram.png").first.click()
            page.wait_for_function("document.querySelector('img[alt=\"histogram.png\"]')?.naturalWidth > 500")
            assert page.request.get(url.partition("/#")[0] + "/ajax-api/3.0/mlflow/assistant/config").status == 404
    finally:
        ui.send_signal(signal.SIGKILL)
        ui.communicate()
    # Even a kill, which gives it no chance to tidy up, leaves no server behind.
    while any(member.is_running() and member.status() != psutil.STATUS_ZOMBIE for member in family):
        time.sleep(0.05)
    assert list(tmp_path.iterdir()) == [past.folder]
