"""Keeps a job's place in its source in the table's commits."""

from __future__ import annotations

import json
from typing import Any

from pyspark.sql import SparkSession

from constants import COMMIT_PREFIX, COMMIT_PREFIX_KEY, PLACE_KEY
from settings import Settings


def with_place(options: Settings, reader: str, place: str, **more: str) -> Settings:
    """Has Hudi store the job's place in the source in the same commit as the rows."""
    return {**options, COMMIT_PREFIX_KEY: COMMIT_PREFIX, PLACE_KEY: json.dumps({reader: place, **more})}


def read_place(spark: SparkSession, settings: Settings, reader: str) -> str | None:
    """Gives the place that the job's last commit stored."""
    jvm: Any = spark._jvm
    hudi, hadoop = jvm.org.apache.hudi, spark._jsc.hadoopConfiguration()
    properties = jvm.org.apache.hadoop.fs.Path(settings["TABLE_PATH"], ".hoodie/hoodie.properties")
    if not properties.getFileSystem(hadoop).exists(properties):
        return None
    table = hudi.common.table.HoodieTableMetaClient.builder().setBasePath(settings["TABLE_PATH"])
    timeline = table.setConf(hudi.hadoop.fs.HadoopFSUtils.getStorageConf(hadoop)).build().getCommitsTimeline()
    place = hudi.common.util.CommitUtils.getValidCheckpointForCurrentWriter(timeline, PLACE_KEY, reader)
    return str(place.get()) if place.isPresent() else None
