"""What is particular to shop.order_notes: the constants in which it differs from job/main.py and the programs in bin/lib.

Generated from hudigen.yaml: change the answers, not this file.
"""

SOURCE_TABLE = "public.Order Notes"

WRITE: dict[str, object] = {
    "DECLARED": {"order_id": "bigint", "line_no": "int", "Note_text": "string"},
    "TITLES_SENT": {"Note_text": "Note text"},
    "OWN_SQL": {
        "by_title": (
            "CASE lower(name)\n"
            "         WHEN lower('Note text') THEN 'note_text'\n"
            "         ELSE lower(name) END"
        ),
        "key_in_cells": "cells['order_id'], cells['line_no']",
        "by_title_2": (
            "CASE lower(get_json_object(field, '$.field'))\n"
            "         WHEN lower('Note text') THEN 'note_text'\n"
            "         ELSE lower(get_json_object(field, '$.field')) END"
        ),
        "key_in_old_cells": "old_cells['order_id'], old_cells['line_no']",
        "by_title_3": (
            "CASE name\n"
            "         WHEN 'note_text' THEN '\\\\Qnote text\\\\E'\n"
            "         ELSE name END"
        ),
        "finish": (
            "SELECT *\n"
            "FROM incoming\n"
            "WHERE assert_true(`_event_order` IS NOT NULL OR spark_partition_id() < 0 /* never; keeps this after any join */, 'The ordering column _event_order is null') IS NULL"
        ),
    },
    "SELECT_SQL": "select-2.sql",
    "MARKS_SQL": "marks-2.sql",
    "COMMENTS": {
        "note_text": "As the customer typed it",
        "_change_operation_type": "c, u, d, or r for a snapshot",
        "_event_origin_ts_ms": "When the database made the change, in epoch milliseconds",
        "_event_lsn": "The change's place in the write-ahead log; 0 for a snapshot",
        "_event_order": "Grows with each change to the row",
    },
    "KEY_DIGEST": "sha2(concat_ws(',', hex(string(`order_id`)), hex(string(`line_no`))), 256)",
}

MAINTAIN: dict[str, object] = {
    "COLUMNS": {
        "order_id": "bigint",
        "line_no": "int",
        "Note_text": "string",
        "_change_operation_type": "string",
        "_event_origin_ts_ms": "bigint",
        "_event_lsn": "bigint",
        "_event_order": "bigint",
    },
    "NEEDED": ["order_id", "line_no"],
    "STAND_INS": {
        "_change_operation_type": "CAST('r' AS string)",
        "_event_origin_ts_ms": "CAST(0 AS bigint)",
        "_event_lsn": "CAST(0 AS bigint)",
        "_event_order": "CAST(0 AS bigint)",
    },
    "RENAMED": [
        ("", "Note text", "Note_text"),
    ],
    "CHECKS": [
        "assert_true(`order_id` IS NOT NULL, 'The column order_id is null') IS NULL",
        "assert_true(`line_no` IS NOT NULL, 'The column line_no is null') IS NULL",
        "assert_true(`_event_order` IS NOT NULL, 'The column _event_order is null') IS NULL",
    ],
    "UNIQUE": ["`order_id`", "`line_no`"],
    "KEYED": ["`order_id`", "`line_no`"],
    "KEY_DIGEST": WRITE["KEY_DIGEST"],
}

VERIFY: dict[str, object] = {
    "COLUMNS": {"order_id": "bigint", "line_no": "int", "Note text": "string"},
    "RENAMED": [
        ("", "Note text", "Note_text"),
    ],
    "KEY": ["`order_id`", "`line_no`"],
}
