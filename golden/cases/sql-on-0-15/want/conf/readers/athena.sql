-- Athena finds bank.balances in Glue, and needs no setting.
-- Query bank.balances.
-- The table has version 6, which needs Hudi 0.14 or later.

-- To try it.
SELECT * FROM "bank"."balances" LIMIT 10;
