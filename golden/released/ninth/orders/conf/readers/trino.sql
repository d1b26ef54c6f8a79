-- To try the catalog of trino.properties.
SELECT * FROM hudi."sales"."orders_ro" LIMIT 10;
