"""Looks for a person in bytes that are not rows: messages that were set aside, and the table's other files."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Callable

from pyspark.sql import SparkSession

from purge import list_files
from request import read_bytes
from settings import locate

# Columns with their values. Bytes that show all of one mark are the person's.
Mark = dict[str, str]


def is_telling(value: str) -> bool:
    """Says whether a value cannot stand in a file by chance, as a name or a number can: an e-mail address, or a long code."""
    return bool(re.fullmatch(r"\S+@\S+|(?=.*[0-9])(?=.*[A-Za-z])[\w-]{20,}", value))


def shows(data: bytes, value: str) -> bool:
    """Says whether a telling value stands whole in bytes of lower case: by itself, or after its length, as Avro and Protobuf write it."""
    text = value.encode().lower()
    if text not in data:
        return False
    lengths = [bytes([length]).lower() for length in (len(text), 2 * len(text)) if length < 128]
    return any(length + text in data for length in lengths) or bool(re.search(rb"(?<![\w.%+-])" + re.escape(text) + rb"(?![\w-]|\.\w)", data))


def has_member(text: str, name: str, value: str) -> bool:
    """Says whether JSON gives a column this value. In JSON that is cut or broken, any member of that name counts."""
    try:
        member = json.loads(text)
    except ValueError:
        return bool(re.search(rf'"(?i:{re.escape(name.rpartition(".")[2])})"\s*:\s*("{re.escape(value)}"|{re.escape(value)}\s*[,}}])', text))
    for part in name.lower().split("."):
        member = {key.lower(): inner for key, inner in member.items()}.get(part) if isinstance(member, dict) else None
    return member is not None and str(member) == value


def is_theirs(line: bytes, marks: list[Mark]) -> bool:
    message = json.loads(line)
    parts = [base64.b64decode(part or "") for part in (message.get("key"), message.get("value"), *(header.get("value") for header in message.get("headers") or []))]
    data, texts = b"\n".join(parts).lower(), [part.decode(errors="replace") for part in parts]
    return any(
        all(shows(data, value) if is_telling(value) else any(value in text and has_member(text, name, value) for text in texts) for name, value in mark.items())
        for mark in marks
    )


def scrub_set_aside(spark: SparkSession, folder: str, goes: Callable[[bytes], bool], dry: bool) -> tuple[int, int]:
    """Removes some of the messages under a folder. Counts them, and the others."""
    files, removed, others = locate(spark, folder)[0], 0, 0
    for name, status in list_files(spark, folder).items():
        if not re.search(r"(^|/)[^._][^/]*\.jsonl?$", name):
            continue
        lines = [line for line in read_bytes(spark, status.getPath()).splitlines() if line.strip()]
        kept = [line for line in lines if not goes(line)]
        removed, others = removed + len(lines) - len(kept), others + len(kept)
        if len(kept) < len(lines) and not dry:
            if kept:  # under a name of its own, so that a crash loses none
                data = b"\n".join(kept) + b"\n"
                stream = files.create(locate(spark, f"{status.getPath().getParent().toString()}/part-{hashlib.sha256(data).hexdigest()[:16]}.json")[1])
                stream.write(data)
                stream.close()
            files.delete(status.getPath(), False)
    return removed, others
