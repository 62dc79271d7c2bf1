"""The files in jobs/ and the Dockerfile, as far as they can be checked without running them."""

import os
import re
import shlex
import shutil
import subprocess
import tomllib

import pytest
import yaml

from oial_dist import config
from oial_dist.cluster.private_ray import private_environment
from tests.support.shared import ROOT

JOBS = ROOT / "jobs"
COMPOSE = yaml.safe_load((JOBS / "compose.yaml").read_text())
CLAIM, RAY_JOB = yaml.safe_load_all((JOBS / "rayjob.yaml").read_text())
RAY_CLUSTER = RAY_JOB["spec"]["rayClusterSpec"]
GROUPS = [RAY_CLUSTER["headGroupSpec"], *RAY_CLUSTER["workerGroupSpecs"]]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def points_of(command):
    words = [word for word in shlex.split(command) if "=" in word]
    return [point.settings for point in config.load_sweep(words, multirun=False).points]


def test_each_file_launches_a_billion_game_sweep():
    slurm = re.search(r"set -- (.*)", (JOBS / "slurm.sbatch").read_text())[1]
    for command in (RAY_JOB["spec"]["entrypoint"], COMPOSE["services"]["sweep"]["command"], slurm):
        points = points_of(command)
        assert len(points) > 1 and {point.games for point in points} == {10**9}


def test_the_stores_are_on_volumes_that_outlive_the_cluster():
    assert points_of(COMPOSE["services"]["sweep"]["command"])[0].store.startswith("/results/")
    assert COMPOSE["services"]["head"]["volumes"] == ["results:/results"]
    head = GROUPS[0]["template"]["spec"]
    (mount,), (volume,) = head["containers"][0]["volumeMounts"], head["volumes"]
    assert points_of(RAY_JOB["spec"]["entrypoint"])[0].store.startswith(mount["mountPath"] + "/")
    assert (volume["name"], volume["persistentVolumeClaim"]["claimName"]) == (mount["name"], CLAIM["metadata"]["name"])


def test_ports_are_published_on_loopback_alone_and_ray_asks_for_a_token():
    ports = [port for service in COMPOSE["services"].values() for port in service.get("ports", [])]
    assert ports and all(port.startswith("127.0.0.1:") for port in ports)
    assert COMPOSE["services"]["head"]["environment"]["RAY_AUTH_TOKEN"].startswith("${RAY_AUTH_TOKEN:?")
    assert RAY_CLUSTER["authOptions"] == {"mode": "token"}
    assert GROUPS[0]["serviceType"] == "ClusterIP"


def test_the_documented_kubectl_commands_find_the_job_and_its_head():
    text = (JOBS / "rayjob.yaml").read_text()
    assert re.search(r"kubectl wait rayjob/(\S+) .* --timeout=", text)[1] == RAY_JOB["metadata"]["name"]
    label, value = re.search(r"kubectl logs .*--selector=(\S+)=(\S+) --container=ray-job-submitter", text).groups()
    assert GROUPS[0]["template"]["metadata"]["labels"][label] == value
    assert RAY_JOB["spec"]["submissionMode"] == "SidecarMode"  # Only then is that container in the head's pod.


def test_a_silent_head_is_ended_before_kuberay_gives_up_on_it():
    probe = GROUPS[0]["template"]["spec"]["containers"][0]["livenessProbe"]
    kuberay_patience, grace = 300, 30
    assert probe["failureThreshold"] * (probe["periodSeconds"] + probe["timeoutSeconds"]) + grace < kuberay_patience


def test_the_image_is_pinned_quiet_and_not_root(tmp_path):
    assert re.search(r"^FROM python:3\.\d+\.\d+-slim-\w+$", DOCKERFILE, re.MULTILINE)
    assert re.search(r"^USER 1000:", DOCKERFILE, re.MULTILINE)
    assert f"ray=={RAY_CLUSTER['rayVersion']}" in (ROOT / "constraints.txt").read_text().split()
    quiet = private_environment(tmp_path)
    for name in ("RAY_AUTH_MODE", "RAY_USAGE_STATS_ENABLED", "RAY_USAGE_STATS_REPORT_URL"):
        assert f"{name}={quiet[name]}" in DOCKERFILE


def test_the_image_is_built_from_all_that_the_package_needs():
    admitted = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    folders = project["tool"]["setuptools"]["package-dir"].values()
    assert {project["project"]["readme"], "oial_dist", *folders} <= set(admitted)
    assert all((ROOT / name).exists() for name in admitted)


@pytest.mark.extended
def test_the_claim_and_the_pod_templates_fit_the_kubernetes_schemas():
    import kubernetes_validate

    pods = [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "ray"}} | group["template"] for group in GROUPS]
    for resource in (CLAIM, *pods):
        kubernetes_validate.validate(resource, "1.33", strict=True)
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(pods[0] | {"spec": pods[0]["spec"] | {"volume": []}}, "1.33", strict=True)


@pytest.mark.extended
@pytest.mark.parametrize(
    "command",
    [["shellcheck", "slurm.sbatch"], ["docker-compose", "--file=compose.yaml", "--profile=sweep", "config", "--quiet"]],
    ids=lambda command: command[0],
)
def test_linters_find_nothing(command):
    if not shutil.which(command[0]) and not os.getenv("CI"):
        pytest.skip(f"needs {command[0]}")
    subprocess.run(command, cwd=JOBS, env=os.environ | {"RAY_AUTH_TOKEN": "token"}, check=True, timeout=60)
