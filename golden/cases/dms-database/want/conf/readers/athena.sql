-- Athena finds billing.invoices in Glue, and needs no setting.
-- Query billing.invoices. The other tables are read in the same way.
-- The table has version 6, which needs Hudi 0.14 or later.

-- To try it.
SELECT * FROM "billing"."invoices" LIMIT 10;
