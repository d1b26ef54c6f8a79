"""The job that has Apache XTable write other formats' metadata: bin/lib/sync.py."""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from py4j import java_gateway  # type: ignore[import-untyped]
from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark.sql import SparkSession

from constants import OWED_FILE, SYNC_LEASES
from formats import FORMAT_FOLDERS, drop_format
from lease import sole_writer
from settings import fetch_pipeline, locate, read_bundle, read_settings, start_spark
from timeline import list_commits

# What the Spark and the HBase inside XTable need from Java 17 on.
JAVA_PACKAGES = ("java.io", "java.lang", "java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")


def describe_storage(spark: SparkSession) -> str:
    """Gives Hadoop's XML with this session's own settings for the storage, so that XTable reaches it in the same way."""
    conf = spark._jsc.hadoopConfiguration()
    chosen = {"fs.azure.account.auth.type": "SharedKey", "spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1"}
    for key in conf.getValByRegex(r"^(fs\.defaultFS|dfs\.|fs\.(s3a|azure|gs)\.)"):
        if not (key.endswith(".impl") or conf.getPropertySources(key)[0].endswith("-default.xml")):
            chosen[key] = conf.get(key)
    entries = (f"<property><name>{escape(key)}</name><value>{escape(value)}</value></property>" for key, value in chosen.items())
    return f"<configuration>{''.join(entries)}</configuration>"


@contextlib.contextmanager
def start_jvm(spark: SparkSession, jar: Path, folder: str) -> Iterator[Any]:
    """XTable brings its own Spark and Hudi, which clash with this session's, so it gets a JVM of its own."""
    jvm: Any = spark._jvm
    py4j = jvm.Class.forName("py4j.GatewayServer").getProtectionDomain().getCodeSource().getLocation().toURI().getPath()
    gateway = java_gateway.JavaGateway.launch_gateway(
        java_path=jvm.System.getProperty("java.home") + "/bin/java",
        javaopts=[f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in JAVA_PACKAGES],
        jarpath=py4j,
        classpath=str(jar),
        cwd=folder,
        enable_auth=True,
        die_on_exit=True,
        redirect_stdout=os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8"),  # which it closes
        redirect_stderr=2,
    )
    try:
        yield gateway
    except Py4JError as error:
        sys.exit(f"XTable has failed: {error}")
    finally:
        gateway.close()
        gateway.java_process.stdin.close()  # on which it ends
        gateway.java_process.wait()


def load_records(model: Any) -> None:
    """If Avro is the first to load these classes of Hudi 0.14, it fails with "Recursive update", and so on any table that was cleaned."""
    for outer in ("HoodieArchivedMetaEntry", "HoodieRestoreMetadata", "HoodieRollbackPlan"):
        for name in re.findall(r'"type":"record","name":"(\w+)"', getattr(model, outer).getClassSchema().toString()):
            getattr(model, name).getClassSchema()


def run_xtable(spark: SparkSession, jar: str, config: dict[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if not Path(jar).is_file():
            files, path = locate(spark, jar)
            if not files.isFile(path):
                sys.exit(f"There is no file at {jar}. Set XTABLE_JAR to XTable's bundled jar, as env.example says.")
            jar = f"{folder}/xtable.jar"
            files.copyToLocalFile(False, path, locate(spark, "file://" + jar)[1], True)
        Path(folder, "tables.yaml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
        Path(folder, "hadoop.xml").write_text(describe_storage(spark), encoding="utf-8")
        with start_jvm(spark, Path(jar).resolve(), folder) as gateway:
            program = gateway.jvm.org.apache.xtable.utilities.RunSync
            if not isinstance(program, java_gateway.JavaClass):
                sys.exit("XTABLE_JAR is not the bundled jar of xtable-utilities. See env.example.")
            load_records(gateway.jvm.org.apache.hudi.avro.model)
            arguments = gateway.new_array(gateway.jvm.String, 4)
            arguments[:] = ["--datasetConfig", "tables.yaml", "--hadoopConfig", "hadoop.xml"]
            program.main(arguments)


def find_synced(spark: SparkSession, table: str, target: str) -> tuple[str, str]:
    """Gives a format's newest metadata file, and the Hudi instant that it has reached. Both are empty if there is none."""
    folder, pattern = FORMAT_FOLDERS[target], r"v([0-9]+)\.metadata\.json" if target == "ICEBERG" else r"([0-9]+)\.json"
    files, path = locate(spark, f"{table}/{folder}")
    names = [status.getPath().getName() for status in files.listStatus(path)] if files.exists(path) else []
    versions = [(int(match[1]), name) for name in names if (match := re.fullmatch(pattern, name))]
    if not versions:
        return "", ""
    newest = f"{folder}/{max(versions)[1]}"
    with contextlib.closing(files.open(locate(spark, f"{table}/{newest}")[1])) as stream:
        times = re.findall(r"lastInstantSynced\W+([0-9T:.-]+)", bytes(stream.readAllBytes()).decode())
    return newest, max((re.sub(r"\D", "", one).ljust(17, "0") for one in times), default="")


def last_restore(spark: SparkSession, table: str) -> str:
    """Gives the instant of the last rollback to a savepoint, if there was one."""
    folders = (locate(spark, f"{table}/{timeline}") for timeline in (".hoodie", ".hoodie/timeline"))
    names = [status.getPath().getName() for files, path in folders if files.exists(path) for status in files.listStatus(path)]
    return max(re.findall(r"^([0-9]+)(?:_[0-9]+)?\.restore$", "\n".join(names), re.MULTILINE), default="")


def has_odd_folder(spark: SparkSession, table: str) -> bool:
    """Delta's log holds URIs, and XTable puts a partition's name there without escaping it."""
    literal = re.sub(r"[][{}*?]", r"\\\g<0>", table)
    patterns = (locate(spark, literal + "/[!._]*" * depth + r"/*[% <>|`\}]*") for depth in range(3))
    return any(files.globStatus(pattern) for files, pattern in patterns)


def main() -> None:
    settings = read_settings()
    spark = start_spark()
    fetch_pipeline(spark, settings)
    config = json.loads(re.sub(r"(?m)^#.*", "", read_bundle()))
    files, root = locate(spark, settings["TABLE_PATH"])
    if not files.exists(root):
        sys.exit(f"There is nothing at {settings['TABLE_PATH']}. Run the writer first.")
    runs: dict[tuple[str, ...], list[dict[str, str]]] = {}
    due, failures = [], []
    with contextlib.ExitStack() as leases:
        for dataset in config["datasets"]:
            table = dataset["tableBasePath"].replace("${TABLE_PATH}", files.makeQualified(root).toString())
            if not list_commits(spark, table):
                print(f"{table} has no commit yet.")
                continue
            # A purge says that it has begun and then looks for this lease, so the two never overlap.
            leases.enter_context(sole_writer(spark._jvm, *locate(spark, f"{table}/{SYNC_LEASES}")))
            if files.exists(locate(spark, f"{table}/{OWED_FILE}")[1]):
                failures.append(f"{table} is left out: an erasure or expiry has not ended. Let it end, or run it again, and then sync.")
                continue
            targets = dataset.pop("targetFormats")
            if "DELTA" in targets and has_odd_folder(spark, table):
                failures.append(f"Delta cannot read {table}: a partition's value has a space, or a sign such as / or :. Read it as Iceberg, or partition it by another column.")
                targets = [target for target in targets if target != "DELTA"]
            restored = last_restore(spark, table)
            for target in targets:
                # Going on past a rollback, XTable drops the newer files and does not take the older ones back.
                if restored and find_synced(spark, table, target)[1] < restored:
                    drop_format(spark, table, target)
            if targets:
                runs.setdefault(tuple(targets), []).append({**dataset, "tableBasePath": table})
                due += [(table, target, list_commits(spark, table)[-1]) for target in targets]
        for formats, datasets in runs.items():
            run_xtable(spark, settings["XTABLE_JAR"], {**config, "targetFormats": formats, "datasets": datasets})
        # XTable logs most failures and exits with 0.
        for table, target, commit in due:
            newest, reached = find_synced(spark, table, target)
            if reached >= commit:
                print(f"{target.title()} has commit {commit}, in {table}/{newest}")
            else:
                failures.append(f"{target.title()} lacks commit {commit} of {table}. XTable's log, above, says why.")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
