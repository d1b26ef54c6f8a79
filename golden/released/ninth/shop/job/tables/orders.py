"""What is particular to shop.orders: the constants in which it differs from job/main.py and the programs in bin/lib.

Generated from hudigen.yaml: change the answers, not this file.
"""

SOURCE_TABLE = "public.orders"

WRITE: dict[str, object] = {
    "DECLARED": {"order_id": "bigint", "status": "string", "total": "decimal(12,2)", "ordered_on": "date"},
    "OWN_SQL": {
        "key_in_cells": "cells['order_id']",
        "key_in_old_cells": "old_cells['order_id']",
        "finish": (
            "SELECT *,\n"
            "       date_format(`ordered_on`, 'yyyy-MM') AS `ordered_on_month`\n"
            "FROM incoming\n"
            "WHERE assert_true(`_event_order` IS NOT NULL OR spark_partition_id() < 0 /* never; keeps this after any join */, 'The ordering column _event_order is null') IS NULL"
        ),
    },
    "SELECT_SQL": "select.sql",
    "MARKS_SQL": "marks.sql",
    "KEY_DIGEST": "sha2(concat_ws(',', hex(string(`order_id`))), 256)",
}

MAINTAIN: dict[str, object] = {
    "COLUMNS": {
        "order_id": "bigint",
        "status": "string",
        "total": "decimal(12,2)",
        "ordered_on": "date",
        "_change_operation_type": "string",
        "_event_origin_ts_ms": "bigint",
        "_event_lsn": "bigint",
        "_event_order": "bigint",
        "ordered_on_month": "string",
    },
    "NEEDED": ["order_id", "ordered_on"],
    "STAND_INS": {
        "_change_operation_type": "CAST('r' AS string)",
        "_event_origin_ts_ms": "CAST(0 AS bigint)",
        "_event_lsn": "CAST(0 AS bigint)",
        "_event_order": "CAST(0 AS bigint)",
        "ordered_on_month": "NULL",
    },
    "COMPUTED": {"ordered_on_month": "date_format(`ordered_on`, 'yyyy-MM')"},
    "CHECKS": [
        "assert_true(`order_id` IS NOT NULL, 'The column order_id is null') IS NULL",
        "assert_true(`_event_order` IS NOT NULL, 'The column _event_order is null') IS NULL",
    ],
    "UNIQUE": ["`order_id`"],
    "KEYED": ["`ordered_on_month`", "`order_id`"],
    "KEY_DIGEST": WRITE["KEY_DIGEST"],
}

VERIFY: dict[str, object] = {
    "COLUMNS": WRITE["DECLARED"],
    "COMPUTED": MAINTAIN["COMPUTED"],
    "KEY": ["`order_id`"],
}
