"""The Airflow DAG of default.monthly_csv, for Airflow 3.

Generated from hudigen.yaml: change the answers, not this file.
Link to it from Airflow's DAGs folder. It runs the scripts of the directory that it lies in.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, CronDataIntervalTimetable, literal

# The day, in UTC, on which the run's interval starts. This pipeline does not read it, so a run may lack one.
RUN_DATE = "{{ ds | default('none') }}"

PIPELINE = Path(__file__).resolve().parent.parent


def run(task_id: str, script: str, dated: bool = False) -> BashOperator:
    """The script takes all other values from the worker's environment, or from the pipeline's env file."""
    env: dict[str, Any] = {"SCRIPT": literal(str(PIPELINE / script))}
    if dated:
        env["RUN_DATE"] = RUN_DATE
    return BashOperator(task_id=task_id, bash_command='exec "$SCRIPT"', env=env, append_env=True, skip_on_exit_code=None)


with DAG(
    dag_id="default.monthly_csv",
    schedule=CronDataIntervalTimetable("30 6 1 * *", timezone="UTC"),
    catchup=False,
    max_active_runs=1,
    default_args={
        "max_active_tis_per_dag": 1,  # a backfill has its own limit on runs
        "retries": 0,  # a job that Airflow lost sight of may still be writing
    },
    tags={"hudi"},
) as dag:
    write = run("write", "bin/submit.sh", dated=True)
