"""What is particular to billing.invoices: the constants in which it differs from job/main.py and the programs in bin/lib.

Generated from hudigen.yaml: change the answers, not this file.
"""

SOURCE_TABLE = "billing.invoices"

WRITE: dict[str, object] = {
    "WHILE_UNFILLED": ["id", "amount"],
}

MAINTAIN: dict[str, object] = {
    "COLUMNS": {
        "id": "bigint",
        "amount": "decimal(12,2)",
        "Op": "string",
        "dms_commit_time": "string",
        "dms_change_seq": "string",
        "_event_order": "string",
    },
}

VERIFY: dict[str, object] = {
    "COLUMNS": {"id": "bigint", "amount": "decimal(12,2)"},
}
