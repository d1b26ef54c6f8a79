"""Write the five commits that the large tables repeat: one that makes 20 file groups, and four that add a log to each.

    seed.py FOLDER VERSION...
"""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
for version in sys.argv[2:]:
    options = {
        "hoodie.table.name": "seed",
        "hoodie.write.table.version": version,
        "hoodie.write.auto.upgrade": "false",
        "hoodie.datasource.write.table.type": "MERGE_ON_READ",
        "hoodie.datasource.write.recordkey.field": "id",
        "hoodie.table.ordering.fields": "version",
        "hoodie.datasource.write.partitionpath.field": "day",
        "hoodie.index.type": "BUCKET",
        "hoodie.bucket.index.num.buckets": "20",
        "hoodie.compact.inline": "false",
        "hoodie.metadata.enable": "false",
        "hoodie.embed.timeline.server": "false",
        "hoodie.index.bloom.num_entries": "100",
    }
    for commit in range(5):
        rows = spark.range(200).selectExpr("id", f"{commit}L AS version", "'seed-day' AS day", "id % 7 AS amount")
        rows.write.format("hudi").options(**options).mode("append").save(f"{sys.argv[1]}/{version}")
