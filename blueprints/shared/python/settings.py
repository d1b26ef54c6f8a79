"""How a job finds its settings, its Spark session and its pipeline's files."""

from __future__ import annotations

import argparse
import atexit
import os
import re
import runpy
import shutil
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from constants import (
    BOUND_OPTIONS,
    BUNDLE,
    DEFAULTS,
    HAS_RUN_DATE,
    MANY_TABLES,
    OWN_SQL,
    REQUIRED,
    SESSION_CONF,
    STATIC_CONF,
    UP_TO_PIPELINE,
)

PIPELINE = (Path(__file__).resolve().parent / UP_TO_PIPELINE).resolve()

Settings = Mapping[str, str]

# The settings of the table whose turn it is, where they are not the whole pipeline's.
OF_TABLE: dict[str, str] = {}


def read_settings() -> dict[str, str]:
    """Takes each value from --NAME or else the environment, and ignores other arguments."""
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    names = (*REQUIRED, *DEFAULTS)
    for name in names:
        parser.add_argument(f"--{name}")
    given = vars(parser.parse_known_args()[0])
    settings = {name: given[name] or os.environ.get(name) or DEFAULTS.get(name, "") for name in names}
    missing = [name for name in REQUIRED if not settings[name]]
    if missing:
        sys.exit(f"Set these, in the environment or as --NAME value: {' '.join(missing)}")
    if HAS_RUN_DATE:  # noqa: SIM102
        if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", settings["RUN_DATE"]):
            sys.exit(f"RUN_DATE must be YYYY-MM-DD, not {settings['RUN_DATE']}")
    if MANY_TABLES:
        settings.update(OF_TABLE)
    return settings


def start_spark() -> SparkSession:
    """Starts a session, or joins the one that the platform has started."""
    builder = SparkSession.Builder()
    for key, value in STATIC_CONF.items():
        builder.config(key, value)
    spark = SparkSession.getActiveSession() or builder.getOrCreate()
    for key, value in SESSION_CONF.items():
        spark.conf.set(key, value)
    return spark


def locate(spark: SparkSession, uri: str) -> tuple[Any, Any]:
    """Gives Hadoop's file system and path for a URI."""
    jvm: Any = spark._jvm
    path = jvm.org.apache.hadoop.fs.Path(uri)
    return path.getFileSystem(spark._jsc.hadoopConfiguration()), path


def fetch_pipeline(spark: SparkSession, settings: Settings) -> None:
    """Copies the staged directory to this machine, since a platform may have brought this file alone."""
    global PIPELINE
    uri = settings["PIPELINE_URI"].rstrip("/")
    if uri:
        PIPELINE = Path(tempfile.mkdtemp(prefix="pipeline-"))
        atexit.register(shutil.rmtree, PIPELINE, ignore_errors=True)
        for folder in ("conf", "job"):
            files, path = locate(spark, f"{uri}/{folder}")
            if files.exists(path):
                files.copyToLocalFile(False, path, locate(spark, f"file://{PIPELINE / folder}")[1], True)
        sys.path.insert(0, str(PIPELINE / "job"))
        if (PIPELINE / "job").is_dir():  # executors import the team's modules too
            spark.sparkContext.addPyFile(shutil.make_archive(str(PIPELINE / PIPELINE.name), "zip", PIPELINE / "job"))
    if BUNDLE:  # noqa: SIM102
        if not (PIPELINE / BUNDLE).is_file():
            sys.exit(f"{uri or PIPELINE} has no {BUNDLE}; set PIPELINE_URI to a copy of what bin/submit.sh --stage wrote.")


def read_sql(name: str) -> str:
    if MANY_TABLES:
        # Tables share a file by filling in its blanks.
        query = OWN_SQL.get(name) or (PIPELINE / "job" / name).read_text(encoding="utf-8")
        return re.sub(r"\$\{(\w+)\}", lambda blank: OWN_SQL.get(blank[1], blank[0]), query)
    else:
        return (PIPELINE / "job" / name).read_text(encoding="utf-8")


def read_table_file(name: str) -> dict[str, Any]:
    return runpy.run_path(str(PIPELINE / f"job/tables/{name}.py"))


def read_bundle() -> str:
    return (PIPELINE / BUNDLE).read_text(encoding="utf-8")


def read_avro_schema() -> str:
    return (PIPELINE / "conf/schemas/source.avsc").read_text(encoding="utf-8")


def find_team_modules() -> None:
    """Lets a job that lies outside job/ import from there."""
    sys.path.insert(0, str(PIPELINE / "job"))


def parse_properties(text: str) -> dict[str, str]:
    pairs = (line.partition("=") for line in text.splitlines() if not line.lstrip().startswith("#"))
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def read_secrets(spark: SparkSession, settings: Settings) -> dict[str, str]:
    if not settings["EXTRA_PROPERTIES_FILE"]:
        return {}
    files, path = locate(spark, settings["EXTRA_PROPERTIES_FILE"])
    stream = files.open(path)
    try:
        return parse_properties(bytes(stream.readAllBytes()).decode("utf-8-sig"))
    finally:
        stream.close()


def read_options(spark: SparkSession, settings: Settings) -> dict[str, str]:
    """Joins the bundle, this environment's values and the file of secrets; a later one wins."""
    options = parse_properties((PIPELINE / BUNDLE).read_text(encoding="utf-8"))
    if MANY_TABLES:
        options.update(parse_properties((PIPELINE / f"conf/tables/{settings['PIPELINE_TABLE']}.properties").read_text(encoding="utf-8")))
    if BOUND_OPTIONS:
        options.update({key: value.format_map(settings) for key, value in BOUND_OPTIONS.items()})
    options.update(read_secrets(spark, settings))
    return options
