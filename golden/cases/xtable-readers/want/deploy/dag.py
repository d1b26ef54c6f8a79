"""The Airflow DAG of shop.xtable_readers, for Airflow 3.

Generated from hudigen.yaml: change the answers, not this file.
It reads the requests beside it, so give Airflow the whole of deploy/ as bin/submit.sh --stage writes it.
"""

from __future__ import annotations

import json
from datetime import timedelta
from pathlib import Path
from typing import Any

from airflow.providers.amazon.aws.operators.glue import GlueJobOperator
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.providers.standard.operators.python import ShortCircuitOperator
from airflow.sdk import DAG, DeltaDataIntervalTimetable, literal

# The day, in UTC, on which the run's interval starts. This pipeline does not read it, so a run may lack one.
RUN_DATE = "{{ ds | default('none') }}"


def read_request(name: str) -> Any:
    text = (Path(__file__).resolve().parent / name).read_text(encoding="utf-8")
    if "{PIPELINE_URI}" in text:
        raise ValueError(f"{name} still has its blanks: use the deploy/ that bin/submit.sh --stage writes")
    return json.loads(text)


def inert(value: Any) -> Any:
    """Keeps Airflow from taking any of a request's text for a template."""
    if isinstance(value, dict):
        return {key: inert(item) for key, item in value.items()}
    if isinstance(value, list):
        return [inert(item) for item in value]
    return literal(value)


def run(task_id: str, name: str, dated: bool = False) -> GlueJobOperator:
    """Starts the job that was created from the request."""
    return GlueJobOperator(
        task_id=task_id,
        job_name=inert(read_request(name)["Name"]),
        script_args={"--RUN_DATE": RUN_DATE} if dated else {},
        stop_job_run_on_kill=True,
        sleep_before_return=10,  # Glue counts a run against the limit of one for some seconds after it ends
    )


def is_expiry_due(data_interval_end: Any = None, prev_data_interval_end_success: Any = None) -> bool:
    """Rows expire in the first run of each week, and in the runs after it until one succeeds."""
    ends = (data_interval_end, prev_data_interval_end_success)
    return not all(ends) or len({end.toordinal() // 7 for end in ends}) > 1


with DAG(
    dag_id="shop.xtable_readers",
    schedule=DeltaDataIntervalTimetable(timedelta(hours=1)),
    catchup=False,
    max_active_runs=1,
    default_args={
        "max_active_tis_per_dag": 1,  # a backfill has its own limit on runs
        "retries": 0,  # a job that Airflow lost sight of may still be writing
    },
    tags={"hudi"},
) as dag:
    write = run("write", "glue-job.json", dated=True)
    expiry_due = ShortCircuitOperator(task_id="expiry_due", python_callable=is_expiry_due, ignore_downstream_trigger_rules=False)
    expire = run("expire", "glue-job-expire.json")
    sync = run("sync", "glue-job-sync.json")
    sync.trigger_rule = "all_done"  # so it also runs when the expiry fails or is not due
    expire.set_downstream(EmptyOperator(task_id="expired"))  # a run is judged by its last tasks, and must still fail with the expiry
    write.set_downstream(expiry_due)
    expiry_due.set_downstream(expire)
    expire.set_downstream(sync)
