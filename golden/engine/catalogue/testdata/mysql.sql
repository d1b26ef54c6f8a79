CREATE TABLE orders (
  id bigint unsigned AUTO_INCREMENT PRIMARY KEY, status enum('new', 'it''s (paid)', 'a\\') NOT NULL, marks set('a', 'b'), total decimal(12,2) COMMENT 'With tax; it''s in € \\ cents',
  doubled decimal(13,2) AS (total * 2) STORED, halved double AS (total / 2) VIRTUAL, hidden int INVISIBLE, small tinyint unsigned, flag tinyint(1), middle mediumint unsigned,
  padded int(5) zerofill, placed datetime(6), paid timestamp NULL, slot time, season year, ratio float, exact real, bit1 bit, bits bit(9), doc json, raw longblob, `key` varchar(10), KEY (`key`)
) COMMENT 'One row for each "order".';
CREATE TABLE `lines` (line smallint, order_id bigint, note varchar(200), PRIMARY KEY (order_id, line), UNIQUE KEY (note));
CREATE TABLE audit (at timestamp NOT NULL, code int NOT NULL UNIQUE);
CREATE TABLE `User ``Roles``` (`userId` int, `prénom; DROP` text, `null` varchar(100), PRIMARY KEY (`userId`, `null`(10)));
CREATE TABLE events (id bigint, day date, PRIMARY KEY (id, day)) PARTITION BY RANGE COLUMNS (day) (PARTITION early VALUES LESS THAN ('2026-01-01'), PARTITION late VALUES LESS THAN (MAXVALUE));
CREATE VIEW open_orders AS SELECT id FROM orders;
