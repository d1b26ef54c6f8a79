"""Has Apache XTable bring the other formats of shop.xtable_readers up to date, as conf/xtable.yaml says.

Generated from hudigen.yaml: change the answers, not this file.
"""

from __future__ import annotations

import argparse
import atexit
import contextlib
import json
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from py4j import java_gateway  # type: ignore[import-untyped]
from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark.sql import SparkSession

UP_TO_PIPELINE = "../../"
BUNDLE = "conf/xtable.yaml"
REQUIRED = (
    "TABLE_PATH",
)
DEFAULTS = {
    "XTABLE_JAR": "/opt/xtable/xtable.jar",
    "EXTRA_PROPERTIES_FILE": "",
    "PIPELINE_URI": "",
}
STATIC_CONF = {
    "spark.ui.enabled": "false",
}
SESSION_CONF = {
    "spark.sql.session.timeZone": "UTC",
}
LEASE_PREFIX = ".hudigen-writer-"
RENEW_SECONDS = 5
LAPSE_SECONDS = 30
LEASE_TAKEN = "Another sync is running, so this one wrote nothing. Let it end, and start again."
LEASE_LOST = "This sync stalled and lost its lease, so it stops. Start it again."
SYNC_LEASES = ".hoodie/hudigen/syncing"
OWED_FILE = ".hoodie/hudigen/purging"

PIPELINE = (Path(__file__).resolve().parent / UP_TO_PIPELINE).resolve()
Settings = Mapping[str, str]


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
    if not (PIPELINE / BUNDLE).is_file():
        sys.exit(f"{uri or PIPELINE} has no {BUNDLE}; set PIPELINE_URI to a copy of what bin/submit.sh --stage wrote.")


def read_bundle() -> str:
    return (PIPELINE / BUNDLE).read_text(encoding="utf-8")


def list_commits(spark: SparkSession, table: str) -> list[str]:
    """Gives the instants of a table's completed commits, the oldest first."""
    names: list[str] = []
    for timeline in (".hoodie", ".hoodie/timeline"):
        files, path = locate(spark, f"{table}/{timeline}")
        if files.exists(path):
            names += [status.getPath().getName() for status in files.listStatus(path)]
    return sorted(re.findall(r"^([0-9]+)(?:_[0-9]+)?\.(?:delta|replace)?commit$", "\n".join(names), re.MULTILINE))


@contextlib.contextmanager
def sole_writer(jvm: Any, files: Any, table: Any) -> Iterator[None]:
    """Keeps other runs out with a lease: a file beside the table's data, renewed while this run lasts."""
    mine = jvm.org.apache.hadoop.fs.Path(table, f"{LEASE_PREFIX}{uuid.uuid4()}")
    first_seen: dict[str, int] = {}
    done = threading.Event()

    def list_leases() -> dict[str, Any]:
        found = files.listStatus(mine.getParent(), jvm.org.apache.hadoop.fs.GlobFilter(LEASE_PREFIX + "*"))
        return {lease.getPath().getName(): lease for lease in found}

    def is_alone() -> bool:
        files.create(mine).close()
        leases = list_leases()
        now = leases.pop(mine.getName()).getModificationTime()  # the storage's clock, which all runs share
        for name, lease in leases.items():
            renewed = lease.getModificationTime()
            if now - renewed > LAPSE_SECONDS * 1000:  # its run has crashed
                files.delete(lease.getPath(), False)
            elif first_seen.setdefault(name, renewed) != renewed:
                sys.exit(LEASE_TAKEN)
        return not leases

    def renew() -> None:
        renewed = time.time()
        while not done.wait(RENEW_SECONDS):
            with contextlib.suppress(Exception):  # the storage may answer next time
                began, kept = time.time(), files.exists(mine)
                if kept:
                    files.create(mine).close()
                # So slow a write may have put back a file that another run had removed.
                if not kept or (time.time() - renewed > LAPSE_SECONDS and len(list_leases()) > 1):
                    print(LEASE_LOST, file=sys.stderr, flush=True)
                    os._exit(1)
                renewed = began

    with contextlib.ExitStack() as at_the_end:
        at_the_end.callback(files.delete, mine, False)
        while not is_alone():
            time.sleep(2)
        renewer = threading.Thread(target=renew, daemon=True)
        renewer.start()
        at_the_end.callback(renewer.join)
        at_the_end.callback(done.set)
        yield


FORMAT_FOLDERS = {"ICEBERG": "metadata", "DELTA": "_delta_log"}


def drop_format(spark: SparkSession, table: str, target: str) -> None:
    """The next sync writes it anew, from the table as it is then."""
    files, path = locate(spark, f"{table}/{FORMAT_FOLDERS[target]}")
    if not files.exists(path):
        return
    inside = files.listFiles(path, True)
    while inside.hasNext():
        if inside.next().getPath().getName().startswith(".hoodie_partition_metadata"):
            sys.exit(f"{path} is a partition, and XTable writes there too. Remove XTable's files from it, take its readers out of reads.engines, and run this again.")
    if not files.delete(path, True):
        sys.exit(f"Cannot delete {path}, which is out of date. Give this job the right to, and run it again.")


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
