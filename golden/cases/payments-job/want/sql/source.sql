-- What the connector of finance.payments_job needs of MySQL. An administrator runs it before the connector
-- starts. Running it again changes nothing.
-- Generated from hudigen.yaml: change the answers, not this file.

-- The server needs MySQL's defaults binlog_format = ROW and binlog_row_image = FULL, which the
-- connector checks, and a binlog_expire_logs_seconds that outlasts any outage of the connector.

-- This prints the new user's password, once.
CREATE USER IF NOT EXISTS debezium IDENTIFIED BY RANDOM PASSWORD;

CREATE TABLE IF NOT EXISTS `shop`.hudigen_shop_shop_payments_signals (
  id varchar(64) PRIMARY KEY, type varchar(32) NOT NULL, data varchar(2048),
  CHECK (lower(data) NOT LIKE '%"blocking"%') -- the job would take such a snapshot for the whole table
);

GRANT RELOAD, SHOW DATABASES, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO debezium;
GRANT LOCK TABLES ON `shop`.* TO debezium;
GRANT SELECT ON `shop`.`payments` TO debezium;
GRANT SELECT, INSERT, DELETE ON `shop`.hudigen_shop_shop_payments_signals TO debezium;

-- To have every row sent again, while the connector runs:
--   INSERT INTO `shop`.hudigen_shop_shop_payments_signals VALUES (uuid(), 'execute-snapshot',
--     '{"data-collections": ["shop.payments"], "type": "incremental"}');
