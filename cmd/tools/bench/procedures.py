"""Get a table's commits and its latest files from Hudi's procedures, and print their totals as `hudigen inspect --json` does.

    procedures.py TABLE
"""

import json
import sys
import time

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.sql(f"CREATE TABLE t USING hudi LOCATION '{sys.argv[1]}'")
began = time.monotonic()
commits = spark.sql("CALL show_commits(table => 't', limit => 1000000)").collect()
slices = spark.sql("CALL show_fsview_latest(table => 't', limit => 1000000)").collect()
seconds = time.monotonic() - began
snapshot = {
    "partitions": len({row.partition for row in slices}),
    "base_files": sum(1 for row in slices if row.data_file),
    "base_bytes": sum(row.data_file_size for row in slices),
    "log_files": sum(row.num_delta_files for row in slices),
    "log_bytes": sum(row.total_delta_file_size for row in slices),
}
print(json.dumps({"tables": [{"timeline": {"completed": len(commits)}, "snapshot": snapshot}], "seconds": seconds}))
