-- Reads Debezium's messages and gives what the next batch must know of each partition of the topic.
-- job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH messages AS (
SELECT kafka_partition,
       kafka_offset,
       get_json_object(schema, '$.fields[0].type[1].fields') AS fields,
       inline(array(from_json(payload,
         'op string, before string, after string, source map<string, string>, ts_ms bigint, ts_us bigint, hudigen string')))
FROM incoming
), changes AS (
-- sent is when Debezium handled the change, in microseconds. place sorts as the database's log
-- does.
SELECT *,
       IF(op = 'd', before, after) AS image,
       transform_keys(from_json(IF(op = 'u', before, NULL), 'map<string, string>'), (name, cell) -> lower(name)) AS old_cells,
       hudigen IS NOT NULL AND NOT source['snapshot'] <=> 'false' AS keeps_nulls,
       transform_keys(from_json(IF(op = 'd', before, after), 'map<string, string>'), (name, cell) -> lower(name)) AS cells,
       coalesce(ts_us, ts_ms * 1000) AS sent,
       lpad(coalesce(get_json_object(source['sequence'], '$[0]'), source['lsn']), 20, '0') || lpad(source['lsn'], 20, '0') AS place,
       coalesce(ts_us, ts_ms * 1000) - kafka_offset AS lift,
       IF(op = 'r', NULL, lpad(coalesce(ts_us, ts_ms * 1000), 19, '0') || lpad(coalesce(get_json_object(source['sequence'], '$[0]'), source['lsn']), 20, '0') || lpad(source['lsn'], 20, '0')) AS newest,
       IF(source['snapshot'] LIKE 'first%', coalesce(ts_us, ts_ms * 1000), NULL) AS began
FROM messages
WHERE assert_true(op IS NOT NULL AND fields IS NOT NULL, 'Nothing was written: A message is not a Debezium change with its schema. Give the connector the settings of conf/debezium.properties, value.converter.schemas.enable=true among them, and a new topic.') IS NULL
  AND assert_true(op != 't', 'Nothing was written: The source table was truncated. See "Rebuilding the table" in docs/playbook.md.') IS NULL
  AND IF(op IN ('r', 'c', 'u', 'd'), true, op IS NULL)
), marked AS (
-- Of a full snapshot, began is the first row, closed the last, and amid any but the last. ended is
-- a message that shows it to be over.
SELECT kafka_partition,
       lift,
       newest,
       began,
       IF(source['snapshot'] RLIKE '^(first|true)', struct(sent, place), NULL) AS amid,
       IF(source['snapshot'] LIKE 'last%', struct(sent, place, least(sent, CAST(source['ts_ms'] AS bigint) * 1000) AS since), NULL) AS closed,
       IF(op != 'r' OR source['snapshot'] RLIKE 'last|incremental', sent, NULL) AS ended,
       IF(op = 'r' AND NOT source['snapshot'] <=> 'incremental', 0, sent) AS oldest
FROM changes
), largest AS (
SELECT kafka_partition,
       max(lift) AS lift,
       max(newest) AS newest,
       max(began) AS began,
       max(amid) AS amid,
       max(closed) AS closed,
       max(ended) AS ended,
       min(oldest) AS oldest,
       max(IF(old, began, 0)) AS began_before,
       IF(max(amid.sent) > coalesce(max(IF(old, amid.sent, 0)), 0), max(IF(old, ended, NULL)), NULL) AS before_snapshot
FROM (SELECT false AS old, * FROM marked
  UNION ALL SELECT true, *, NULL FROM (SELECT inline(from_json(marks, 'array<struct<kafka_partition: int, lift: bigint, newest: string, began: bigint, amid: struct<sent: bigint, place: string>, closed: struct<sent: bigint, place: string, since: bigint>, ended: bigint>>')) FROM earlier))
GROUP BY kafka_partition
)
-- cut is when the latest full snapshot began, once it has ended. One of a single row has no first
-- row, and a place in the log that no other row shares. oldest is when the oldest message was sent,
-- or 0 if one is of a full snapshot.
SELECT to_json(collect_list(struct(kafka_partition, lift, newest, began, amid, closed, ended))) AS marks,
       CASE WHEN max(began) > coalesce(max(began_before), 0) AND max(began) < max(before_snapshot)
           THEN raise_error('Nothing was written: A full snapshot has begun at a time before earlier changes, so the connector\'s clock has gone back. Set it right. See "Rebuilding the table" in docs/playbook.md.')
         WHEN max(closed).sent > coalesce(max(amid).sent, 0) AND NOT max(closed).place <=> max(amid).place THEN max(closed).since
         WHEN max(ended) >= max(began) THEN max(began) END AS cut,
       min(oldest) AS oldest
FROM largest
