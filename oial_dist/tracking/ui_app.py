"""MLflow's web application in a single process.

Only its Flask part is served. `mlflow server` would add an assistant, which looks for language models to talk to, and
runs commands for any user of this machine.
"""

import json
import logging
import os
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlsplit

from flask import Response, abort, jsonify, request, send_from_directory
from mlflow.exceptions import MlflowException
from mlflow.server import app, handlers
from werkzeug.security import safe_join
from werkzeug.serving import make_server

from oial_dist.tracking.database import connect
from oial_dist.tracking.saved_views import RESULTS
from oial_dist.tracking.server import LOOPBACK

# Failures are red, and lose the green tick that only says that the run ended. Long names and commands wrap.
_STYLE = """<style id="oial">
    [data-failed], [data-failed] * { color: #fff !important; background: #c82d4c !important }
    strong[data-failed] { display: block; padding: 4px 8px }
    [data-unticked] svg { visibility: hidden }
    [data-assistant-ui] { display: none !important }
    pre, pre code { white-space: pre-wrap !important }
    :is(.ag-cell[col-id*="Run Name"] :is(a, a *), .ag-cell[col-id*="oial."] *):not(:has(*), :empty) {
        display: -webkit-box !important; -webkit-box-orient: vertical; -webkit-line-clamp: 2;
        white-space: normal !important; line-height: 14px !important; overflow: hidden
    }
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
    handlers.initialize_backend_stores(destination.uri, destination.uri, destination.artifacts.as_uri())
    client, script = connect(destination.uri), _preferences_script(experiment_id)

    def artifacts_beside() -> Response | None:
        """MLflow would look for them where the store was first made."""
        if request.path.endswith(("/get-artifact", "/mlflow/artifacts/list")):
            with suppress(MlflowException):  # Its own handler then says what is wrong.
                run = client.get_run(request.args.get("run_uuid") or request.args.get("run_id", ""))
                if (folder := destination.folder_beside(run.info.artifact_uri)) and folder.is_dir():
                    return _artifacts_in(folder, request.args.get("path", ""))
        return None

    def add_preferences(response: Response) -> Response:
        response.headers.update({"X-Frame-Options": "SAMEORIGIN", "X-Content-Type-Options": "nosniff"})
        if request.path == "/" and response.status_code == 200:
            response.direct_passthrough = False
            response.set_data(response.get_data(as_text=True).replace("<head>", f"<head>{script}{_STYLE}", 1))
            for validator in ("ETag", "Last-Modified"):  # Those of the file would bring back another store's page.
                response.headers.remove(validator)
        return response

    app.before_request(_refuse_strangers)
    app.before_request(artifacts_beside)
    app.after_request(add_preferences)
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(LOOPBACK, port, app, threaded=True)
    connection.send("listening")
    server.serve_forever()


def _refuse_strangers() -> None:
    """Any web page can make the user's browser call loopback. A later MLflow might move its assistant in here."""
    is_local = urlsplit(request.host_url).hostname in (LOOPBACK, "localhost", "::1")
    if not is_local or urlsplit(request.origin or request.host_url).netloc != request.host:
        abort(403)
    if "/mlflow/assistant" in request.path:
        abort(404)


def _artifacts_in(folder: Path, path: str) -> Response:
    if request.path.endswith("/get-artifact"):
        return send_from_directory(folder, path, as_attachment=True)
    files = [
        {"path": one.relative_to(folder).as_posix(), "is_dir": one.is_dir(), "file_size": one.stat().st_size}
        for one in sorted(Path(safe_join(str(folder), path) or abort(404)).glob("*"))
    ]
    return jsonify(root_uri=folder.as_uri(), files=files)


def _preferences_script(experiment_id: str) -> str:
    """The UI keeps its settings in the browser. These are for a browser in which nobody has chosen any."""
    table = f'MLflowLocalStorage-1.1-ExperimentPage-["{int(experiment_id)}"]-ReactComponentState'
    preferences = {
        "mlflow.workflowType_v1": json.dumps("machine_learning"),
        "mlflow.assistant.fab.autoOpenedOnFirstLoad_v1": "true",
        table: json.dumps(RESULTS),
    }
    kept = f"for (const [key, value] of Object.entries({json.dumps(preferences)})) localStorage[key] ??= value"
    return f"<script>{kept}</script>"
