"""`oial ui`, in a real browser."""

import json
import shutil
import signal
import socket
import sys
import time
import urllib.request
from contextlib import contextmanager, nullcontext

import psutil
import pytest

from tests.support.command import oial
from tests.support.mlflow_client import client_of, runs_of
from tests.support.past import QUICK
from tests.support.ray_cluster import SCRIPTS, kill_tree, wait_until

RED = "rgb(200, 45, 76)"


def test_a_port_that_is_taken_is_bad_input(past):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = oial("ui", "--port", taken.getsockname()[1])
    assert status == 2 and "in use" in err


@contextmanager
def ui_server():
    ui = psutil.Popen([SCRIPTS / "oial", "ui", "--json"], stdout=-1, text=True)
    try:
        yield json.loads(ui.stdout.readline())["url"].partition("/#")[0]
    finally:
        ui.kill()
        ui.communicate()


def status_of(url, **headers):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=60) as answer:
            return answer.status, answer.read()
    except urllib.error.HTTPError as refusal:
        return refusal.code, b""


def test_the_server_has_a_moved_stores_own_files_no_assistant_and_nothing_for_other_sites(past):
    mlflow_id = past.run["mlflow_run_id"]
    (past.folder / "mlflow-artifacts" / mlflow_id / "artifacts" / "here.txt").write_text("only in the copy")
    with ui_server() as url:
        listing = f"{url}/ajax-api/2.0/mlflow/artifacts/list?run_uuid={mlflow_id}"
        file = f"{url}/get-artifact?run_uuid={mlflow_id}&path="
        assert "here.txt" in [one["path"] for one in json.loads(status_of(listing)[1])["files"]]
        assert status_of(f"{file}here.txt") == (200, b"only in the copy")
        assert status_of(f"{file}../../../mlflow.db")[0] == 404
        assert status_of(f"{listing}&path=../..")[0] == 404
        assert status_of(f"{url}/ajax-api/3.0/mlflow/assistant/config")[0] == 404
        assert status_of(listing, Origin=url)[0] == 200
        assert status_of(listing, Origin="http://example.org")[0] == 403
        assert status_of(listing, Host="example.org")[0] == 403


@pytest.mark.extended
@pytest.mark.parametrize("with_helpers", [False, True])
def test_a_run_that_is_killed_comes_to_rest_and_says_how_to_go_on(past, with_helpers):
    """Its helper says so if that lives, and otherwise `oial ui` does."""
    client, earlier = client_of(past.folder), set(past.store.run_ids())

    def copy_with(is_wanted):
        return next((run for run_id, run in runs_of(client).items() if run_id not in earlier and is_wanted(run)), None)

    def is_at_rest(copy):
        return copy.info.status == "KILLED" and not copy.data.metrics["workers"]

    with ui_server() if with_helpers else nullcontext():
        run = psutil.Popen([SCRIPTS / "oial", "run", "games=1e15", "cluster=inline", f"store={past.folder}"])
        try:
            wait_until(lambda: copy_with(lambda copy: copy.data.metrics.get("games_per_second_now")))
        finally:
            kill_tree(run) if with_helpers else run.kill()
        copy = wait_until(lambda: copy_with(is_at_rest))
    assert (copy.data.metrics["games_per_second_now"], copy.data.metrics["seconds_left"]) == (0, 0)
    assert copy.data.tags["oial.result"].startswith("⚠ INTERRUPTED at ")
    assert f"store={past.folder}" in copy.data.tags["oial.resume"]


@pytest.mark.extended
def test_verdicts_points_and_charts_are_seen_at_1280_pixels_in_a_store_that_was_copied(past, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "this test needs Chromium on PATH"
    for version in ("1.9", "1.10"):
        crash = ("--program", f"exit 3 # {'long,' * 80}", "--name", f"sim {version}", "--games", 5)
        assert oial("verify", *crash, "rules.deck.ranks=4").status == 1
    (past.folder / "runs" / past.points[0]["run_id"] / "histogram.csv").write_text("x")
    assert oial("audit", past.sweep_id, *QUICK).status == 1
    ui = psutil.Popen([sys.executable, "-m", "oial_dist", "ui", "--json"], stdout=-1, text=True)
    try:
        url = json.loads(ui.stdout.readline())["url"]
        family = ui.children(recursive=True)
        listening = [one.laddr.ip for member in family for one in member.net_connections() if one.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        with sync_playwright() as playwright:
            offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            expect.set_options(timeout=60_000)
            page.set_default_timeout(60_000)
            page.goto(url)
            for words in ("✘ FAIL: The program failed", "✘ FAILED: histogram.csv was changed", "2,100 games"):
                cell = page.get_by_role("gridcell").filter(has_text=words).first
                expect(cell).to_be_in_viewport(ratio=0.95)
                assert (cell.evaluate("cell => getComputedStyle(cell).backgroundColor") == RED) == ("✘" in words)
            # A text that is too long for its cell goes on in a second line.
            words = page.get_by_role("gridcell").get_by_text("✘ FAIL: The program failed").first
            assert words.evaluate("it => it.clientHeight > 1.5 * parseFloat(getComputedStyle(it).lineHeight)")
            ticks = page.locator(".ag-cell[col-id=runDateAndNestInfo] svg:visible")
            expect(ticks).to_have_count(2)  # Of five runs.
            page.get_by_role("gridcell").filter(has_text="sweep over rules").get_by_role("button").click()
            page.get_by_role("link", name="far_first deck.ranks=4").click()

            point = past.points[1]
            assert page.url.endswith(point["mlflow_run_id"])
            wins = page.get_by_role("row").filter(has=page.get_by_role("link", name="wins", exact=True))
            expect(wins.get_by_role("cell").nth(1)).to_have_text(str(point["wins"]))
            expect(page.get_by_text("(95% interval: ").first).to_be_visible()
            expect(page.get_by_role("button", name="MLflow Assistant")).to_have_count(0)
            page.get_by_role("tab", name="Artifacts").click()
            page.get_by_text("histogram.csv").first.click()
            expect(page.get_by_role("columnheader", name="share").first).to_be_visible()
            page.get_by_text("histogram.png").first.click()
            page.wait_for_function("document.querySelector('img[alt=\"histogram.png\"]')?.naturalWidth > 500")

            page.goto(f"{url}&viewStateShareKey=oial-accuracy&compareRunsMode=CHART")
            expect(page.locator(".js-plotly-plot").first.locator(".xtick")).to_have_text(["sim 1.9", "sim 1.10"])
            page.get_by_role("link", name="verify sim 1.9").first.click()
            expect(page.locator("strong", has_text="✘ FAIL: The program failed")).to_be_in_viewport(ratio=1)
            page.evaluate("document.querySelector('#oial').remove()")  # A tracking server has none of our styles.
            expect(page.get_by_text("Finished", exact=True)).to_be_in_viewport(ratio=1)
    finally:
        ui.send_signal(signal.SIGKILL)
        ui.communicate()
    # Even a kill, which gives it no chance to tidy up, leaves no server behind.
    while any(member.is_running() and member.status() != psutil.STATUS_ZOMBIE for member in family):
        time.sleep(0.05)
    assert list(tmp_path.iterdir()) == [past.folder]
