-- 订单明细
SET hive.exec.dynamic.partition=true;
USE dwd;
DROP TABLE IF EXISTS `order_detail`;
CREATE EXTERNAL TABLE IF NOT EXISTS `order_detail`(
  `order_id` BIGINT COMMENT '订单编号; 唯一',
  `comment` string COMMENT "The buyer\'s words, (if any)",
  `amount` decimal(16, 2),
  `points` decimal,
  `ratio` float,
  `update_time` timestamp,
  `items` array<struct<`sku`:string COMMENT '商品',qty:int>> COMMENT '明细',
  `attrs` map<string,array<varchar(20)>>,
  `either` uniontype<int,string>)
COMMENT '订单明细表'
PARTITIONED BY (`dt` string COMMENT '日期', `site` string)
CLUSTERED BY (order_id) INTO 8 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LINES TERMINATED BY ';'
STORED AS ORC
LOCATION '${warehouse}/order_detail'
TBLPROPERTIES ('orc.compress'='snappy');
