-- Stops the run if its source holds two deliveries. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH seen AS (
  SELECT DISTINCT input_file_name() AS file, sha2(to_json(struct(*), map(
    'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')), 256) AS digest
  FROM incoming
)
SELECT raise_error('Nothing was written: SOURCE_PATH holds two deliveries of the same rows. Leave only the newest there, and run again. Other files repeat rows or keys of ' || file)
FROM (SELECT file, count(*) OVER (PARTITION BY digest) > 1 AS repeated FROM seen)
GROUP BY file HAVING 2 * count_if(repeated) >= count(*)
