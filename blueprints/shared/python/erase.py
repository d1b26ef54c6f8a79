"""The task behind --erase."""

from __future__ import annotations

import dataclasses
import sys
import time
import urllib.parse
from collections.abc import Iterable

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from barred import digest_of, is_erased, path_of
from constants import (
    COMPACTING,
    ERASED_BY,
    ERASED_FOLDER,
    ERASED_IDENTITY,
    ERASED_KEY,
    FENCED,
    PARTITION_COLUMNS,
    PERSONAL,
    REPEATS_KEYS,
    SCRUBS_SET_ASIDE,
    SYNC_LEASES,
    TABLE_NAME_KEY,
)
from history import BASE_FILE, LOG_FILE, read_base_files, read_log
from leftovers import Mark, is_telling, is_theirs, scrub_set_aside, shows
from purge import (
    announce,
    delete_rows,
    find_twins,
    list_files,
    list_pending,
    purge,
    read_stored,
    settle,
    sharing,
    wait_for_batches,
)
from request import Lines, digest_lines, is_key, read_bytes, read_request
from settings import Settings, locate, parse_properties
from timeline import list_commits

# Those by which Hudi knows a row. An index that is not global takes both.
HUDI_KEY = ["_hoodie_record_key", "_hoodie_partition_path"]


@dataclasses.dataclass
class Erasure:
    """Whom a request names."""

    digests: set[str]
    unlisted: set[str] = dataclasses.field(default_factory=set)  # those that someone else may come to have
    names: list[str] = dataclasses.field(default_factory=list)
    marks: list[Mark] = dataclasses.field(default_factory=list)
    notes: list[str] = dataclasses.field(default_factory=list)  # for the receipt


def among(spark: SparkSession, digests: Iterable[str], view: str, tested: Iterable[str]) -> Column:
    """Gives the condition that any of the tested expressions is one of the digests."""
    spark.createDataFrame([(digest,) for digest in digests], "value string").createOrReplaceTempView(view)
    return F.expr(" OR ".join(f"{digest} IN (SELECT value FROM {view})" for digest in tested) or "false")


def distinct_of(rows: DataFrame, expression: str) -> set[str]:
    return {value for (value,) in rows.selectExpr(expression).distinct().collect() if value is not None}


def list_of(spark: SparkSession, uri: str) -> set[str]:
    """Gives the digests that a table keeps out, and none for any other path."""
    files, path = locate(spark, uri)
    if not files.isDirectory(path):
        return set()
    return {digest for status in list_files(spark, f"{uri}/{ERASED_FOLDER}").values() for digest in read_bytes(spark, status.getPath()).decode().split()}


def read_versions(live: DataFrame, settings: Settings) -> DataFrame:
    """Gives the columns that tell a person, of the table's rows and of those in all its base files."""
    tops = {name.split(".")[0].lower() for names in (*ERASED_BY, PERSONAL, HUDI_KEY) for name in names}
    live = live.drop(*(name for name in live.columns if name.lower() not in tops))
    every, pending = list_files(live.sparkSession, settings["TABLE_PATH"]), list_pending(live.sparkSession, settings)
    every = {path: status for path, status in every.items() if not path.startswith("_delta_log/")}  # whose checkpoints are Parquet too
    # A pending write's may be cut short. It is rolled back before the search, or has begun since.
    found = [status for path, status in every.items() if BASE_FILE.search(path) and path.rpartition("_")[2].partition(".")[0] not in pending]
    paths = [status.getPath().toString() for status in sorted(found, key=lambda status: status.getModificationTime())]
    return read_base_files(live, paths).unionByName(live, allowMissingColumns=True)


def read_logged(spark: SparkSession, settings: Settings, name: str, lines: Lines) -> DataFrame:
    """Gives Hudi's key and the value, as _value, of the records in logs that may hold a value that was asked for."""
    wanted, found = {cells[0].lower().lstrip("0") for cells in lines.values()}, set()
    for path, status in list_files(spark, settings["TABLE_PATH"]).items():
        for record in read_log(spark, status.getPath(), [*HUDI_KEY, name.lower().split(".")[0]]) if LOG_FILE.search(path) else ():
            value = record
            for part in name.lower().split("."):
                value = (value or {}).get(part, {})
            if str(value).strip().lower().lstrip("0") in wanted:
                found.add((*(record[column] for column in HUDI_KEY), str(value)))
    return spark.createDataFrame(list(found), ", ".join(f"{column} string" for column in (*HUDI_KEY, "_value")))


def keys_behind(live: DataFrame, theirs: DataFrame, asked: Column, settings: Settings, erasure: Erasure) -> set[str]:
    """Gives the digests of the keys that have held a value. A row that holds another now may be the same person's, or someone else's."""
    identity = digest_of(ERASED_IDENTITY)
    keys = distinct_of(theirs, identity)
    changed = live.where(among(live.sparkSession, keys, "hudigen_keys", [identity])).where(~asked).where(~is_erased(live, settings))
    others, choice = distinct_of(changed, identity), settings["CHANGED_ROWS"]
    if others and not choice:
        sys.exit(
            f"Keys that once had such a value and have another or none now: {len(others)}. Nothing was changed. If their rows are the same "
            "people's, add --changed-rows erase. If they are other people's, add --changed-rows keep, which removes only the versions with that value."
        )
    if others:
        erasure.notes.append(f"Keys that once had such a value and have another now: {len(others)}, {'erased too' if choice == 'erase' else 'kept'}")
    return keys if choice == "erase" else keys - others


def shared_lines(live: DataFrame, asked: Column, names: list[str], digests: dict[int, str]) -> dict[int, int]:
    """Counts the keys, or else the rows, that have a line's value, for each line with several."""
    if ERASED_IDENTITY:
        counted = F.count_distinct(F.expr(digest_of(ERASED_IDENTITY)))
    else:
        counted = F.count("*")
    counts = dict(tuple(row) for row in live.where(asked).groupBy(F.expr(digest_of(names))).agg(counted).collect())
    return {line: counts[digest] for line, digest in digests.items() if counts.get(digest, 0) > 1}


def trace_list(spark: SparkSession, settings: Settings, digests: set[str]) -> Erasure:
    """Takes over the list of the table that this one replaces. Another table's keys would name other people."""
    theirs, ours = (read_bytes(spark, locate(spark, f"{settings[path]}/.hoodie/hoodie.properties")[1]) for path in ("ERASE_PATH", "TABLE_PATH"))
    if parse_properties(theirs.decode("latin-1"))[TABLE_NAME_KEY] != parse_properties(ours.decode("latin-1"))[TABLE_NAME_KEY]:
        sys.exit("That table has another name than this one, so its keys may stand for other rows. Give --erase a CSV file.")
    return Erasure(digests, notes=["Asked for: all that an earlier copy of the table has erased"])


def further_marks(live: DataFrame, theirs: DataFrame, doomed: Column) -> list[Mark]:
    """Gives the keys of the rows that go, and their telling values that no other row has."""
    theirs, marks = theirs.where(doomed), []
    if ERASED_IDENTITY:
        marks = [dict(zip(ERASED_KEY, row)) for row in theirs.selectExpr(*(f"string({path_of(name)})" for name in ERASED_KEY)).distinct().collect() if None not in row]
    for name in PERSONAL:
        value = f"lower(trim(string({path_of(name)})))"
        alone = theirs.selectExpr(value).subtract(live.where(~doomed).selectExpr(value))
        marks += [{name: text} for (text,) in alone.collect() if text and is_telling(text)]
    return marks


def trace(spark: SparkSession, settings: Settings) -> Erasure:
    """Works out whom the request names, from all that the table's files hold."""
    uri = settings["ERASE_PATH"]
    if not uri:
        sys.exit("Set ERASE_PATH to the file that names the people.")
    if listed := list_of(spark, uri):
        return trace_list(spark, settings, listed)
    names, lines = read_request(spark, uri)
    live = read_stored(spark, settings)
    digests, digest = digest_lines(live, names, lines, uri), digest_of(names)
    erasure = Erasure(set(digests.values()), set(), names, [dict(zip(names, cells)) for cells in lines.values()], [f"Lines asked for: {len(lines)}, by {', '.join(names)}"])
    asked, versions = among(spark, erasure.digests, "hudigen_asked", [digest]), read_versions(live, settings)
    # A name or a number may be many people's. Only the request can say that it is not.
    common = {line: digests[line] for line, cells in lines.items() if not (is_key(names) or is_telling(cells[0]) or settings["EVERY_MATCH"])}
    if shared := common and shared_lines(live, asked, names, common):
        line, count = max(shared.items(), key=lambda item: item[1])
        sys.exit(f"Line {line} matches {count} rows, which may be different people's. Nothing was changed. Name them by key or address, or add --every-match.")
    if ERASED_IDENTITY:
        erasure.unlisted = set(common.values())
    theirs = versions.where(asked)
    seen: set[str] = set()
    if COMPACTING:  # noqa: SIM102
        if not is_key(names):
            in_log = digest_of(names, ["_value"])
            logged = read_logged(spark, settings, names[0], lines).where(f"{in_log} IN (SELECT value FROM hudigen_asked)")
            if seen := distinct_of(logged, in_log):
                theirs = theirs.unionByName(sharing(versions, logged, HUDI_KEY[: 1 if ERASED_IDENTITY == ERASED_KEY else 2]))
    seen |= distinct_of(theirs.persist(), digest)
    if ERASED_IDENTITY:  # noqa: SIM102
        if not is_key(names):
            erasure.digests |= keys_behind(live, theirs, asked, settings, erasure)
    unseen = [str(line) for line, one in digests.items() if one not in seen]
    if len(unseen) == len(lines):
        erasure.notes.append("NO LINE MATCHES A ROW. Unless they were erased before, check that the file spells them as the table does")
    elif unseen:
        erasure.notes.append(f"Lines that match no row: {len(unseen)} (line {', '.join(unseen[:20])}{' and more' if unseen[20:] else ''})")
    doomed = among(spark, erasure.digests, "hudigen_doomed", map(digest_of, ERASED_BY))
    if REPEATS_KEYS:
        find_twins(spark, settings, doomed)  # which may refuse
    if SCRUBS_SET_ASIDE:
        erasure.marks += further_marks(live, theirs, doomed)
    elsewhere = [f"{digest_of(names, [path_of(name)])} IN (SELECT value FROM hudigen_asked)" for name in PERSONAL if [name] != names and len(names) == 1]
    if elsewhere and any("@" in cells[0] for cells in lines.values()):
        mentions = live.where(~doomed).where(" OR ".join(elsewhere)).count()
        if mentions:
            erasure.notes.append(f"Other rows with such a value in another personal column: {mentions}. They stay, unless you erase by that column too")
    theirs.unpersist()
    return erasure


def add_to_list(spark: SparkSession, settings: Settings, digests: set[str]) -> list[str]:
    """Lists the digests that are new, in one step. Gives the names of the files that hold any of them."""
    folder = f"{settings['TABLE_PATH']}/{ERASED_FOLDER}"
    listed = {name: set(read_bytes(spark, status.getPath()).decode().split()) & digests for name, status in list_files(spark, folder).items()}
    holding, new = [name for name, held in listed.items() if held], digests.difference(*listed.values())
    if new:
        name = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime()) + f"-{len(listed) + 1}"
        files, draft = locate(spark, f"{folder}-{name}")
        stream = files.create(draft)
        stream.write("".join(digest + "\n" for digest in sorted(new)).encode())
        stream.close()
        if not (files.mkdirs(locate(spark, folder)[1]) and files.rename(draft, locate(spark, f"{folder}/{name}")[1])):
            sys.exit(f"Cannot add a file to {folder}, so nothing was erased.")
        holding.append(name)
    return sorted(holding)


def shut_out(spark: SparkSession, settings: Settings, erasure: Erasure) -> Erasure:
    """Lists the people and outwaits the batches under way. Those may give them further keys, or bring a namesake, so it traces again."""
    while True:
        add_to_list(spark, settings, erasure.digests - erasure.unlisted)
        wait_for_batches(spark, settings)  # which may also set messages aside
        try:
            again = trace(spark, settings)
        except SystemExit as refusal:
            sys.exit(str(refusal.code).replace("Nothing was changed.", "A batch has just brought that. No row was removed, but the earlier matches are kept out."))
        if again.digests <= erasure.digests:
            return erasure
        erasure = again


def must_go(rows: DataFrame, settings: Settings, erasure: Erasure) -> Column:
    """Gives the condition that a row is on the list, or was asked for without being listed."""
    listed = is_erased(rows, settings)
    return listed | among(rows.sparkSession, erasure.unlisted, "hudigen_unlisted", [digest_of(erasure.names)]) if erasure.unlisted else listed


def search(spark: SparkSession, settings: Settings, erasure: Erasure) -> int:
    """Stops if the table's files still hold anyone on the list, and else counts them. Purge has shown that its logs and indexes are new."""
    table, live = settings["TABLE_PATH"], read_stored(spark, settings)
    versions, found = read_versions(live, settings), list_files(spark, table)
    holding = distinct_of(versions.where(must_go(versions, settings, erasure)), "nvl(substring_index(_file, '/', -1), 'a row of the table')")
    left = sorted(map(urllib.parse.unquote, holding))
    telling = {value for mark in erasure.marks for value in mark.values() if len(mark) == 1 and is_telling(value)}
    for path, status in found.items() if telling else ():
        if not (BASE_FILE.search(path) or LOG_FILE.search(path) or path.startswith((".hoodie/metadata/", ".hoodie/.", ".hudigen-"))):
            data = read_bytes(spark, status.getPath()).lower()
            if any(shows(data, value) for value in telling):
                left.append(path if not any(shows(path.encode().lower(), value) for value in telling) else "a file whose name holds the value")
    if not SYNC_LEASES:  # Iceberg's and Delta's metadata keeps each file's least and greatest values, in part compressed
        left += sorted({path.partition("/")[0] + "/" for path in found if path.startswith("_delta_log/") or (path.startswith("metadata/") and path.endswith(".avro"))})
    if erasure.names and set(map(path_of, erasure.names)) <= {path_of(name.replace("`", "")) for name in PARTITION_COLUMNS}:
        left.append("the timeline, which names the partitions")
    if left:
        sys.exit(f"The erasure is not complete. What was asked for is still in: {', '.join(left[:20])}. Stop other writers, remove any file that is not Hudi's, and run this again.")
    return len(found)


def erase(spark: SparkSession, settings: Settings, options: Settings) -> None:
    """Lists the people first, so that no writer brings them back, and a second run knows whom a crash has left half erased."""
    table, dry = settings["TABLE_PATH"], bool(settings["DRY_RUN"])
    if not list_commits(spark, table):
        sys.exit(f"There is no table at {table}.")
    announce(spark, settings)
    erasure = trace(spark, settings)
    if FENCED:  # noqa: SIM102
        if not dry:
            erasure = shut_out(spark, settings, erasure)
    if SCRUBS_SET_ASIDE:
        removed, others = scrub_set_aside(spark, settings["SET_ASIDE_PATH"], lambda line: is_theirs(line, erasure.marks), dry)
        erasure.notes.append(f"Set-aside messages {'to remove' if dry else 'removed'}: {removed}. Others, in which no such value can be made out: {others}")
    if dry:
        live = read_stored(spark, settings)
        count = live.where(among(spark, erasure.digests, "hudigen_doomed", map(digest_of, ERASED_BY)) | is_erased(live, settings)).count()
        lines = [f"Dry run of an erasure from {table}. Nothing was changed.", *erasure.notes, f"Rows to delete: {count} of {live.count()}"]
    else:
        listed = add_to_list(spark, settings, erasure.digests - erasure.unlisted)
        options = settle(spark, settings, options)
        count = delete_rows(spark, settings, options, must_go(read_stored(spark, settings), settings, erasure))
        purge(spark, settings, options)
        searched = search(spark, settings, erasure)
        lines = [
            f"Receipt for an erasure from {table}, finished {time.strftime('%Y-%m-%d %H:%M:%S UTC', time.gmtime())}",
            *erasure.notes,
            f"Rows deleted: {count}",
            f"Files checked: {searched}. Nothing is left",
            f"Kept out from now on by these files of {ERASED_FOLDER}: {', '.join(listed) or 'none that is new'}",
            "Not reached: the source, backups, the storage's own old versions, and the request's file. Delete that when you are done",
        ]
    print("\n  ".join([*lines, f"Erase next: {settings['DOWNSTREAM'] or 'no pipeline in this repository reads the table'}"]), flush=True)


def carry_list(spark: SparkSession, settings: Settings) -> None:
    """A table that is loaded from another keeps out whom that one does."""
    add_to_list(spark, settings, list_of(spark, settings["LOAD_PATH"]))
