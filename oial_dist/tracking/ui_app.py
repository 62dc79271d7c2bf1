"""MLflow's web application in a single process."""

import json
import os
from multiprocessing.connection import Connection

import uvicorn
from flask import Response, request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from oial_dist.tracking.internals import web_applications
from oial_dist.tracking.saved_views import RESULTS
from oial_dist.tracking.server import LOOPBACK

# What release 1.0 gave a browser. In them, a passed audit could be taken for a passed verification.
_RELEASED_COLUMNS = ("metrics.`games`", "metrics.`one_in`", "metrics.`mean`", "tags.`verdict`", "tags.`audit.verdict`")
# Failures are red, and lose the green tick that only says that the run ended. Earlier versions' long commands wrap.
_STYLE = """<style id="oial">
    [data-failed], [data-failed] * { color: #fff !important; background: #c82d4c !important }
    strong[data-failed] { display: block; padding: 4px 8px }
    [data-unticked] svg { visibility: hidden }
    pre, pre code { white-space: pre-wrap !important }
    li, p, pre { overflow-wrap: anywhere }
</style><script>
    new MutationObserver(() => {
        const all = selector => [...document.querySelectorAll(selector)]
        const row = cell => cell.closest(".ag-row")?.getAttribute("row-index")
        for (const one of all(".ag-cell[col-id*='oial.'], p > strong"))
            one.toggleAttribute("data-failed", one.textContent[0] == "\\u2718")
        const failed = all(".ag-cell[data-failed]").filter(cell => cell.textContent.startsWith("FAIL", 2)).map(row)
        for (const cell of all(".ag-cell[col-id=runDateAndNestInfo]"))
            cell.toggleAttribute("data-unticked", failed.includes(row(cell)))
    }).observe(document, {subtree: true, childList: true, characterData: true})
</script>"""


def serve(connection: Connection) -> None:
    destination, port, experiment_id, scratch = connection.recv()
    os.chdir(scratch)
    os.environ.pop("MLFLOW_TRACKING_URI", None)
    pages, app = web_applications(destination.uri, destination.artifacts.as_uri())
    script = _preferences_script(experiment_id)

    def add_preferences(response: Response) -> Response:
        if request.path == "/" and response.status_code == 200:
            response.direct_passthrough = False
            response.set_data(response.get_data(as_text=True).replace("<head>", f"<head>{script}{_STYLE}", 1))
            for validator in ("ETag", "Last-Modified"):  # Those of the file would bring back another store's page.
                response.headers.remove(validator)
        return response

    async def without_assistant(scope: Scope, receive: Receive, send: Send) -> None:
        """It looks for language models to talk to, and would run commands for any user of this machine."""
        is_for_assistant = "/mlflow/assistant" in scope["path"]
        await (JSONResponse({"detail": "Not found"}, 404) if is_for_assistant else app)(scope, receive, send)

    pages.after_request(add_preferences)
    # MLflow's start-up hooks are for its assistant and its job runner, and look for Docker containers to remove.
    uvicorn.run(without_assistant, host=LOOPBACK, port=port, lifespan="off", log_level="error")


def _preferences_script(experiment_id: str) -> str:
    """The UI keeps its settings in the browser. These are for a browser in which nobody has chosen any."""
    table = f'MLflowLocalStorage-1.1-ExperimentPage-["{int(experiment_id)}"]-ReactComponentState'
    preferences = {
        "mlflow.workflowType_v1": json.dumps("machine_learning"),
        "mlflow.assistant.fab.autoOpenedOnFirstLoad_v1": "true",
        table: json.dumps(RESULTS),
    }
    columns = {name: value for name, value in RESULTS.items() if "column" in name.lower()}
    return f"""<script>{{
        for (const [key, value] of Object.entries({json.dumps(preferences)})) localStorage[key] ??= value
        const key = {json.dumps(table)}, table = JSON.parse(localStorage[key])
        if (String(table.selectedColumns) == {json.dumps(",".join(_RELEASED_COLUMNS))})
            localStorage[key] = JSON.stringify({{...table, ...{json.dumps(columns)}}})
    }}</script>"""
