-- MySQL dump 10.13
/*!40101 SET NAMES utf8mb4 */;
# The shop's tables
DROP TABLE IF EXISTS `products`;
CREATE TABLE `products` (
  `id` bigint(20) unsigned NOT NULL,
  `key` varchar(40) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL COMMENT 'The maker\'s code',
  `stock` int(10) unsigned zerofill DEFAULT NULL,
  `live` tinyint(1) NOT NULL DEFAULT '1',
  `flag` bit(1) DEFAULT b'0',
  `size` enum('S','M,L') DEFAULT 'S',
  `colours` set('red','blue'),
  `weight` float(7,2),
  `photo` mediumblob,
  `made` datetime(6),
  `gmt_modified` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  UNIQUE KEY `by_key` (`key`(10)),
  KEY `by_made` (`made`) USING BTREE,
  FULLTEXT KEY `words` (`key`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COMMENT='What we sell';

LOCK TABLES `products` WRITE;
INSERT INTO `products` VALUES (1,'it\'s; CREATE TABLE no (a int);');
UNLOCK TABLES;

CREATE TABLE `stock` (
  `shop` int NOT NULL, `sku` char(8) NOT NULL, `year` year, PRIMARY KEY (`sku`(4) DESC,`shop`), INDEX (`year`)
) ENGINE=MyISAM PARTITION BY HASH (`shop`) PARTITIONS 4;

DELIMITER ;;
CREATE PROCEDURE tidy() BEGIN
CREATE TEMPORARY TABLE scratch (a int);
END ;;
DELIMITER ;

ALTER TABLE `products`
  ADD PRIMARY KEY (`id`),
  ADD KEY `by_size` (`size`);
ALTER TABLE `products`
  MODIFY `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT COMMENT 'Given by the database', AUTO_INCREMENT=7;
