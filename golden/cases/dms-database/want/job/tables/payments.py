"""What is particular to billing.payments: the constants in which it differs from job/main.py and the programs in bin/lib.

Generated from hudigen.yaml: change the answers, not this file.
"""

SOURCE_TABLE = "billing.payments"

WRITE: dict[str, object] = {
    "WHILE_UNFILLED": ["id", "invoice_id", "paid_at"],
}

MAINTAIN: dict[str, object] = {
    "COLUMNS": {
        "id": "bigint",
        "invoice_id": "bigint",
        "paid_at": "timestamp",
        "Op": "string",
        "dms_commit_time": "string",
        "dms_change_seq": "string",
        "_event_order": "string",
    },
}

VERIFY: dict[str, object] = {
    "COLUMNS": {"id": "bigint", "invoice_id": "bigint", "paid_at": "timestamp"},
}
