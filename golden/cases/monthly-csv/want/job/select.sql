-- Restores the declared types. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT `article`,
       CASE WHEN `price` IS NOT NULL THEN coalesce(try_cast(`price` AS decimal(10,2)), raise_error('price does not hold a value of the type decimal(10,2)')) END AS `price`,
       CASE WHEN `valid_from` IS NOT NULL THEN coalesce(try_cast(`valid_from` AS date), raise_error('valid_from does not hold a value of the type date')) END AS `valid_from`
FROM incoming
