-- Reads Debezium's messages, stops at a change that would leave the table unlike its source and
-- restores the declared types. job/main puts the rows in the view incoming, and fills in any blanks
-- from the table's file in job/tables.
-- Generated from hudigen.yaml: change the answers, not this file.
WITH messages AS (
SELECT _connector_run,
       get_json_object(schema, '$.fields[0].fields') AS fields,
       inline(array(from_json(payload,
         'op string, before string, after string, source map<string, string>, ts_ms bigint, ts_us bigint, hudigen string')))
FROM incoming
), changes AS (
-- sent is when Debezium handled the change, in microseconds. An update also gives the row as it was
-- before, as b.
SELECT *,
       IF(op = 'd', before, after) AS image,
       transform_keys(from_json(IF(op = 'u', before, NULL), 'map<string, string>'), (name, cell) -> lower(name)) AS old_cells,
       hudigen IS NOT NULL AND NOT source['snapshot'] <=> 'false' AS keeps_nulls,
       transform_keys(from_json(IF(op = 'd', before, after), 'map<string, string>'), (name, cell) -> lower(name)) AS cells,
       coalesce(ts_us, ts_ms * 1000) AS sent
FROM (SELECT * FROM messages
  UNION ALL SELECT _connector_run, fields, 'b', NULL, before, source, ts_ms, ts_us, hudigen FROM messages WHERE op = 'u' AND before IS NOT NULL)
WHERE assert_true(op IS NOT NULL AND fields IS NOT NULL, 'Nothing was written: A message is not a Debezium change with its schema. Give the connector the settings of conf/debezium.properties, value.converter.schemas.enable=true among them, and a new topic.') IS NULL
  AND IF(op IN ('r', 'c', 'u', 'd', 'b', 't'), true, op IS NULL)
), schemas AS (
-- A row for each schema. declared has the columns of hudigen.yaml, and present those that the
-- database sent last.
SELECT fields,
       map(${declared}) AS declared,
       max_by(names, sent) OVER batch AS present,
       map_from_entries(transform(from_json(fields, 'array<string>'),
         field -> (lower(get_json_object(field, '$.field')), field))) AS field_of
FROM (SELECT fields, max_by(map_keys(cells), sent) AS names, max(sent) AS sent FROM changes GROUP BY fields)
WINDOW batch AS (PARTITION BY isnull(fields))
), described AS (
-- How each column has come: kind is Debezium's logical type, and wire the plain one.
SELECT *,
       transform_values(declared, (name, type) -> named_struct(
         'type', replace(type, '[]'),
         'many', type LIKE '%[]',
         'field', field_of[name],
         'kind', regexp_extract(field_of[name], '"(io.debezium|org.apache.kafka.connect).(data|time).([A-Za-z]+)"', 3),
         'wire', IF(field_of[name] LIKE '%"fields":%', '', regexp_extract(field_of[name], '("type":.?|"null",|"items":.?)"(bytes|double)"', 2)),
         'list', field_of[name] LIKE '%"type":"array"%')) AS facts
FROM schemas
), traits AS (
SELECT fields,
       declared,
       array_except(present, map_keys(declared)) AS unknown_columns,
       array_except(map_keys(declared), present) AS missing_columns,
       transform_values(facts, (name, c) -> struct(
         c.type, c.many, c.kind, c.wire,
         get_json_object(c.field, '$.default') AS preset,
         c.field RLIKE '"optional":true|"null"' AS optional,
         CAST(regexp_extract(c.field, '"(length|scale)":"?([0-9]+)', 2) AS int) AS digits,
         c.kind RLIKE 'Nano|Structured|MicroDuration' OR c.wire = 'double' AND c.type LIKE 'decimal%' AS inexact,
         c.kind = 'Number' OR c.kind = '' AND (c.wire = 'bytes') != (c.type = 'binary') OR c.wire = 'double' AND c.type = 'float'
           OR c.kind LIKE '%Timestamp' AND c.type = 'date' OR c.list AND NOT c.many AND c.kind RLIKE 'Time|Date|Decimal|Bits' AS unlike)) AS columns
FROM described
), texts AS (
-- Each value as plain text, in the unit that its schema names.
SELECT /*+ BROADCAST(traits) */ *,
       transform_values(columns, (name, c) ->
         transform(IF(c.many, from_json(cells[name], 'array<string>'), array(cells[name])), v -> coalesce(CASE
         WHEN c.kind = '' OR v IS NULL THEN v
         WHEN c.kind = 'Date' AND abs(try_cast(v AS bigint)) > 2e9 OR c.kind LIKE '%Timestamp' AND abs(try_cast(v AS double)) > 9e18
           THEN IF(v LIKE '-%', '-infinity', 'infinity')
         WHEN c.kind = 'Date' THEN CAST(date_from_unix_date(try_cast(v AS int)) AS string)
         WHEN c.kind = 'Timestamp' THEN CAST(timestamp_millis(try_cast(v AS bigint)) AS string)
         WHEN c.kind = 'MicroTimestamp' THEN CAST(timestamp_micros(try_cast(v AS bigint)) AS string)
         WHEN c.kind LIKE 'Iso%' THEN trim(TRAILING 'Z' FROM v)
         WHEN c.kind IN ('Time', 'MicroTime') AND c.type = 'string' THEN aggregate(
           array(), abs(CAST(v AS bigint)) * IF(c.kind = 'Time', 1000, 1), (n, x) -> n, n -> IF(v LIKE '-%', '-', '') ||
           format_string('%02d', n DIV 3600000000) || substr(CAST(timestamp_micros(n) AS string), 14))
         WHEN c.kind = 'Bits' THEN aggregate(
           regexp_extract_all(hex(unbase64(v)), '..', 0), '', (bytes, byte) -> byte || bytes, bytes -> CASE c.type
             WHEN 'string' THEN lpad(conv('0' || bytes, 16, 2), c.digits, '0')
             WHEN 'binary' THEN base64(unhex(right(repeat('0', 16) || bytes, CAST((c.digits + 7) DIV 8 * 2 AS int))))
             ELSE conv('0' || bytes, 16, 10) END)
         WHEN c.kind LIKE '%Decimal' THEN aggregate(
           regexp_extract_all(hex(unbase64(coalesce(get_json_object(v, '$.value'), v))), '..', 0), CAST(NULL AS decimal(38)),
           (n, byte) -> CAST(coalesce(n, IF(byte < '8', 0, -1)) * 256 + CAST(conv(byte, 16, 10) AS int) AS decimal(38)),
           n -> IF(n < 0, '-', '') || trim(TRAILING '.' FROM regexp_replace(
             lpad(abs(n), greatest(length(abs(n)), coalesce(c.digits, CAST(get_json_object(v, '$.scale') AS int)) + 1), '0'), '(.{' || coalesce(c.digits, CAST(get_json_object(v, '$.scale') AS int)) || '})$', '.$1')))
         END, v))) AS texts
FROM changes JOIN traits USING (fields)
), judged AS (
SELECT *,
       'Nothing was written: ' || CASE
         WHEN size(unknown_columns) > 0
           THEN 'The source has columns that hudigen.yaml lacks: ' || array_join(unknown_columns, ', ') || '. Add them to columns; source.transform can leave one out. If one has a default or replaces another, take an incremental snapshot too.'
         WHEN size(missing_columns) > 0
           THEN 'The source does not send these columns: ' || array_join(missing_columns, ', ') || '. Take them out of columns, and run hudigen regen with --allow-rewrite; the table itself can stay. PostgreSQL sends no generated column; compute it in source.transform.'
         WHEN op = 'd'
           THEN NULL
         WHEN hudigen IS NULL
           THEN 'A message comes from a connector that lacks the settings of conf/debezium.properties, and may drop a TRUNCATE or change values. Give it those settings. Then see "The job refuses a message" in docs/playbook.md. If the connector is to stay as it is and the table is never truncated, set source.connector to existing.'
         ELSE array_min(zip_with(map_keys(columns), map_values(columns), (name, c) -> CASE
         WHEN cells[name] IN (
             '__debezium_unavailable_value',
             'X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==',
             '["__debezium_unavailable_value"]',
             '["X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=="]',
             '["b68a35a7-17ad-35b3-af2a-ae46edb4545a"]',
             '[95,95,100,101,98,101,122,105,117,109,95,117,110,97,118,97,105,108,97,98,108,101,95,118,97,108,117,101]',
             '{"__debezium_unavailable_value":"__debezium_unavailable_value"}')
           THEN name || ' holds Debezium\'s placeholder for a large value. Set REPLICA IDENTITY FULL, as sql/source.sql does. Then see "The job refuses a message" in docs/playbook.md.'
         WHEN NOT keeps_nulls AND c.optional AND c.preset = IF(c.wire = 'bytes', c.preset, cells[name])
           THEN name || ' holds its default, which this connector also sends for NULL. Set value.converter.replace.null.with.default=false, or for Avro ignore.default.for.nullables=true, and the transform of conf/debezium.properties. Then see "The job refuses a message" in docs/playbook.md.'
         WHEN c.inexact OR c.kind = 'Decimal' AND lower(image) RLIKE '"' || name || '":[-0-9]'
           THEN name || ' comes in a form that loses digits or months. Set time.precision.mode, decimal.handling.mode and interval.handling.mode as conf/debezium.properties does. Then see "The job refuses a message" in docs/playbook.md.'
         WHEN c.unlike OR c.kind = 'Bits' AND c.digits > 64 OR c.kind = '' AND c.type RLIKE '^(date|time)' AND texts[name][0] RLIKE '^[0-9]+$'
           OR cells[name] IS NOT NULL AND (texts[name] IS NULL OR exists(texts[name], v -> v IS NOT NULL AND ${unfit}))
           THEN name || ' does not fit ' || declared[name] || '. Declare a type that holds the database\'s values, by hudigen regen, which says whether that takes a new table. Or correct the row in the database. Then see "The job refuses a message" in docs/playbook.md.'
         END)) END AS problem
FROM texts
)
SELECT ${typed},
       op AS `_change_operation_type`,
       CAST(source['ts_ms'] AS bigint) AS `_event_origin_ts_ms`,
       IF(op = 'r', 0, CAST(source['lsn'] AS bigint)) AS `_event_lsn`,
       _connector_run
FROM (SELECT *, IF(problem IS NULL, texts, raise_error(problem)) AS plain FROM judged)
