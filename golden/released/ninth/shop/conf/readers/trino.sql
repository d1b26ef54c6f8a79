-- To try the catalog of trino.properties.
SELECT * FROM hudi."shop"."orders_ro" LIMIT 10;
