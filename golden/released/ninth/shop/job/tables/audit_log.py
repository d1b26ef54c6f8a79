"""What is particular to shop.audit_log: the constants in which it differs from job/main.py and the programs in bin/lib.

Generated from hudigen.yaml: change the answers, not this file.
"""

SOURCE_TABLE = "public.audit_log"

WRITE: dict[str, object] = {
    "DECLARED": {"at": "timestamp", "actor": "string"},
    "READ_OPTIONS": {"startingOffsets": "earliest", "failOnDataLoss": "true", "includeHeaders": "true"},
    "PLACE_COLUMNS": ["_connector_run"],
    "CONNECTOR_RUN": "coalesce(string(get(filter(headers, h -> h.key = '__debezium.context.runId'), 0).value), 'unnamed')",
    "NOTICE_VALUE": "",
    "SELECT_SQL": "log.sql",
    "FINISH_SQL": "",
    "REMEMBERS_DELETES": False,
    "SKIPS_REPLAYS": True,
    "GUARDS_CHECKPOINT": True,
}

MAINTAIN: dict[str, object] = {
    "COLUMNS": {
        "at": "timestamp",
        "actor": "string",
        "_change_operation_type": "string",
        "_event_origin_ts_ms": "bigint",
        "_event_lsn": "bigint",
    },
    "NEEDED": ["at"],
    "STAND_INS": {
        "_change_operation_type": "CAST('r' AS string)",
        "_event_origin_ts_ms": "CAST(0 AS bigint)",
        "_event_lsn": "CAST(0 AS bigint)",
    },
    "ORDERING": [],
    "IS_DELETE": "",
    "REMEMBERS_DELETES": False,
    "APPENDS": True,
    "LOADS_AFTER_WRITER": True,
    "OPERATION": "bulk_insert",
    "GUARDS_CHECKPOINT": True,
}
