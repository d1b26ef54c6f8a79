"""Loads DAGs as Airflow's processor does, and renders their tasks for a run on 2026-01-31.

    dags.py IN OUT

IN is a JSON list of DAG files. OUT gets a list that describes each, or holds its error.
"""

from __future__ import annotations

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any


def describe_task(task: Any) -> dict[str, Any]:
    task.render_template_fields({"ds": "2026-01-31"})
    return {
        "id": task.task_id,
        "operator": task.task_type,
        "after": sorted(task.upstream_task_ids),
        "owner": task.owner,
        "atOnce": task.max_active_tis_per_dag,
        "fields": {name: getattr(task, name) for name in task.template_fields},
    }


def describe(file: str) -> dict[str, Any]:
    bag = import_module("airflow.dag_processing.dagbag").DagBag(file)
    if bag.import_errors:
        return {"error": "\n".join(bag.import_errors.values())}
    (dag,) = bag.dags.values()
    serialisation = import_module("airflow.serialization.serialized_objects").DagSerialization
    stored = serialisation.from_dict(json.loads(json.dumps(serialisation.to_dict(dag))))
    # The scheduler works from the stored form.
    run = stored.next_dagrun_info(last_automated_run_info=None)
    start, end = run.data_interval if run else (None, None)
    return {
        "id": stored.dag_id,
        "description": stored.description,
        "seconds": (end - start).total_seconds() if start and end else 0,
        "interval": f"{start:%d %H:%M} to {end:%d %H:%M}" if run else "",
        "atOnce": stored.max_active_runs,
        "tasks": [describe_task(task) for task in dag.tasks],
    }


if __name__ == "__main__":
    files = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    Path(sys.argv[2]).write_text(json.dumps([describe(file) for file in files]), encoding="utf-8")
