"""Paths are printed as they are, and credentials never."""

import pytest

from oial_dist.base.safe_text import without_credentials
from oial_dist.store import Store


def test_a_question_mark_in_a_folder_is_part_of_its_name(tmp_path):
    store = Store(str(tmp_path / "why?not"), print)
    assert store.run_folder("r1").address("run.json") == f"{tmp_path}/why?not/runs/r1/run.json"


@pytest.mark.parametrize(
    "text",
    [
        "s3://bucket/me@lab/results",
        "store=s3://bucket/12:30/me@lab?endpoint_override=http://host:9000",
        "https://host/@me/mlflow",
        "sqlite:////home/me@lab/mlflow.db",
    ],
)
def test_an_at_sign_in_a_path_is_no_credential(text):
    assert without_credentials(text) == text


@pytest.mark.parametrize(
    "start",
    ["me:hunter2", "hunter2", "me:hun/ter2", "me:1/hun@ter2", "me@lab:hun/ter2", "b/x?endpoint_override=me:ter2"],
)
def test_credentials_are_masked_whatever_they_hold(start):
    assert without_credentials(f"lost s3://{start}@host/path") == "lost s3://***@host/path"
