import io.debezium.config.CommonConnectorConfig;
import io.debezium.config.Configuration;
import io.debezium.config.Field;
import io.debezium.connector.SnapshotRecord;
import io.debezium.connector.SnapshotType;
import io.debezium.connector.oracle.*;
import io.debezium.connector.oracle.logminer.LogMinerChangeRecordEmitter;
import io.debezium.connector.oracle.logminer.parser.LogMinerDmlParser;
import io.debezium.connector.sqlserver.*;
import io.debezium.data.Envelope.Operation;
import io.debezium.pipeline.CommonOffsetContext;
import io.debezium.pipeline.source.snapshot.incremental.SignalBasedIncrementalSnapshotContext;
import io.debezium.pipeline.spi.ChangeRecordEmitter;
import io.debezium.pipeline.spi.Partition;
import io.debezium.pipeline.txmetadata.TransactionContext;
import io.debezium.relational.*;
import io.debezium.util.Clock;
import java.io.FileReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.*;
import microsoft.sql.DateTimeOffset;
import oracle.sql.CharacterSet;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;

/**
 * Drives Debezium's connector for SQL Server or Oracle from where its database would have answered. It takes a connector's properties,
 * and fails unless the connector knows and accepts each. It then prints a fixed story of one table, a message a line: STEP, TOPIC, KEY and VALUE, between tabs.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
public class Serverless {
    /** What the connector's own list lacks: two settings of Debezium's core, and those of Kafka Connect, its clients and its plug-ins. */
    static final String OTHERS = CommonConnectorConfig.EVENT_CONVERTING_FAILURE_HANDLING_MODE.name() + "|" + RelationalDatabaseConnectorConfig.UNAVAILABLE_VALUE_PLACEHOLDER.name()
            + "|name|connector.class|(topic.creation|producer.override|key.converter|value.converter|transforms|predicates|reselect|schema.history.internal.kafka)\\b.*";

    static Configuration config;
    static RelationalDatabaseConnectorConfig settings;
    static RelationalDatabaseSchema schema;
    static Table table;
    static Partition partition;
    static CommonOffsetContext offset;
    static String step;

    public static void main(String[] args) throws Exception {
        Properties properties = new Properties();
        properties.load(new FileReader(args[0], StandardCharsets.UTF_8));
        Map<String, String> env = Map.of("PORT", "1", "NAME", "SHOP", "CDB", "ROOT", "SERVERS", "127.0.0.1:1", "HOST", "127.0.0.1");
        properties.replaceAll((key, value) -> java.util.regex.Pattern.compile("\\$\\{env:\\w*_(\\w+)}").matcher((String) value).replaceAll(m -> env.getOrDefault(m.group(1), "x")));
        config = Configuration.from(properties);
        Class<?> connector = Class.forName(config.getString("connector.class"));
        if (connector == SqlServerConnector.class) {
            validate(SqlServerConnectorConfig.ALL_FIELDS);
            sqlServer();
        } else {
            validate(OracleConnectorConfig.ALL_FIELDS);
            oracle();
        }
    }

    static void validate(Field.Set fields) throws Exception {
        List<String> faults = new ArrayList<>();
        config.validateAndRecord(fields, faults::add);
        config.keys().stream().filter(key -> fields.fieldWithName(key) == null && !key.matches(OTHERS)).forEach(key -> faults.add("unknown: " + key));
        Class.forName(config.getString(config.getString("post.processors") + ".type"));
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException(faults.toString());
        }
    }

    static Column column(String name, int jdbcType, String type, int length, Integer scale) {
        return Column.editor().name(name).jdbcType(jdbcType).type(type).length(length).scale(scale).optional(!name.equals("Id")).create();
    }

    static void sqlServer() throws Exception {
        config = config.edit().with("task.id", 0).build(); // as the connector starts its task
        var own = new SqlServerConnectorConfig(config);
        var values = new SqlServerValueConverters(own.getDecimalMode(), own.getTemporalPrecisionMode(), own.binaryHandlingMode(), own.getUnavailableValuePlaceholder());
        var defaults = new SqlServerConnection(own, values, own.getSkippedOperations(), true).getDefaultValueConverter();
        schema = new SqlServerDatabaseSchema(own, defaults, values, own.getTopicNamingStrategy(CommonConnectorConfig.TOPIC_NAMING_STRATEGY, true),
                own.schemaNameAdjuster(), new CustomConverterRegistry(List.of()), new SqlServerTaskContext(config, own));
        table = Table.editor().tableId(new TableId("SHOP", "dbo", "Orders")).addColumns(
                column("Id", Types.INTEGER, "int", 10, 0), column("Small", Types.TINYINT, "tinyint", 3, 0), column("Paid", Types.BIT, "bit", 1, null),
                column("Price", Types.DECIMAL, "money", 19, 4), column("Day", Types.DATE, "date", 10, 0), column("Slot", Types.TIME, "time", 16, 7),
                column("Placed", Types.TIMESTAMP, "datetime2", 27, 7), column("Early", Types.TIMESTAMP, "datetime", 23, 3),
                column("Zoned", microsoft.sql.Types.DATETIMEOFFSET, "datetimeoffset", 34, 7), column("Guid", Types.CHAR, "uniqueidentifier", 36, null),
                column("Notes", Types.NVARCHAR, "nvarchar", Integer.MAX_VALUE, null), column("Photo", Types.VARBINARY, "varbinary", Integer.MAX_VALUE, null),
                column("Twice", Types.INTEGER, "int", 10, 0))
                .setPrimaryKeyNames("Id").create();
        var context = new SqlServerOffsetContext(own, TxLogPosition.valueOf(Lsn.valueOf("00000027:00000758:0005")), SnapshotType.INITIAL, false);
        begin(own, new SqlServerPartition(own.getLogicalName(), "SHOP"), context);

        var zoned = Timestamp.from(Instant.parse("2026-03-29T00:30:00.123456700Z"));
        Object[] full = {1, (short) 255, true, new BigDecimal("-922337203685477.5808"), java.sql.Date.valueOf("2026-03-29"), Timestamp.valueOf("1900-01-01 10:11:12.5"),
            Timestamp.valueOf("2026-03-29 02:30:00.1234567"), Timestamp.valueOf("1753-01-01 00:00:00.997"), DateTimeOffset.valueOf(zoned, 120),
            "6F9619FF-8B86-D011-B42D-00C04FC964FF", "größer", new byte[] {(byte) 0x80}, 510};
        snapshot(full, row(2, null), row(3, null));
        Object[][] changes = {
            {"changes", 2, row(4, "new"), null}, {"changes", 3, row(4, "new"), row(4, "newer")}, {"changes", 1, row(2, null), null},
            {"changes", 1, row(3, null), null}, {"changes", 2, row(5, "was 3"), null},
            {"placeholder", 3, row(4, "newer"), row(4, SqlServerValueConverters.UNAVAILABLE_VALUE)}};
        for (int i = 0; i < changes.length; i++) {
            step = (String) changes[i][0];
            context.setChangePosition(TxLogPosition.valueOf(Lsn.valueOf("00000027:00000a00:0010"), Lsn.valueOf("00000027:00000a00:%04x".formatted(8 + i))), 1);
            emit(new SqlServerChangeRecordEmitter(partition, offset, (int) changes[i][1], (Object[]) changes[i][2], (Object[]) changes[i][3], Clock.system(), own));
        }
    }

    static void oracle() throws Exception {
        var own = new OracleConnectorConfig(config);
        var connection = new OracleConnection(own, true) {
            @Override
            public CharacterSet getNationalCharacterSet() {
                return CharacterSet.make(CharacterSet.AL16UTF16_CHARSET);
            }

            @Override
            public CharacterSet getDatabaseCharacterSet() {
                return CharacterSet.make(CharacterSet.AL32UTF8_CHARSET);
            }
        };
        var values = new OracleValueConverters(own, connection);
        var tables = new OracleDatabaseSchema(own, values, new OracleDefaultValueConverter(values, connection), own.schemaNameAdjuster(),
                own.getTopicNamingStrategy(CommonConnectorConfig.TOPIC_NAMING_STRATEGY), StreamingAdapter.TableNameCaseSensitivity.SENSITIVE, false,
                new CustomConverterRegistry(List.of()), new OracleTaskContext(config, own));
        schema = tables;
        tables.getDdlParser().setCurrentDatabase("SHOP");
        tables.getDdlParser().setCurrentSchema("SALES");
        tables.getDdlParser().parse(new String(System.in.readAllBytes(), StandardCharsets.UTF_8), tables.getTables());
        table = tables.getTables().forTable(new TableId("SHOP", "SALES", "ORDERS"));
        var context = OracleOffsetContext.create().logicalName(own).scn(Scn.valueOf(9990)).transactionContext(new TransactionContext())
                .incrementalSnapshotContext(new SignalBasedIncrementalSnapshotContext<>()).build();
        begin(own, new OraclePartition(own.getLogicalName(), "SHOP"), context);

        snapshot(row(new BigDecimal(2), null), row(new BigDecimal(3), null), row(new BigDecimal(4), "old"));
        String set = "update \"SALES\".\"ORDERS\" set ";
        String[][] changes = {
            {"changes", "u", set + "\"NOTES\" = 'new', \"PHOTO\" = NULL where \"ID\" = '4';"},
            {"changes", "c", "insert into \"SALES\".\"ORDERS\"(\"ID\",\"HUGE\",\"FREE\",\"PRICE\",\"RATIO\",\"DAY\",\"PLACED\",\"PAID_AT\",\"DELAY_BY\",\"CODE\",\"NOTES\",\"PHOTO\") values "
                + "('1','99999999999999999999999999999999999999','.125','-12','1.5E+000',TO_DATE('2026-03-29 02:30:01', 'YYYY-MM-DD HH24:MI:SS'),"
                + "TO_TIMESTAMP('2026-03-29 02:30:00.123456789'),TO_TIMESTAMP_TZ('2026-03-29 02:30:00.123456 +02:00'),TO_DSINTERVAL('+03 04:05:06.500000'),"
                + "UNISTR('gr\\00F6\\00DFer'),'it''s long',HEXTORAW('80'));"},
            {"changes", "u", set + "\"NOTES\" = 'newer', \"PHOTO\" = NULL where \"ID\" = '4';"},
            {"changes", "d", "delete from \"SALES\".\"ORDERS\" where \"ID\" = '2';"},
            {"changes", "u", set + "\"ID\" = '5', \"NOTES\" = 'was 3', \"PHOTO\" = NULL where \"ID\" = '3';"},
            {"placeholder", "u", set + "\"PRICE\" = '1' where \"ID\" = '4' and \"PRICE\" IS NULL;"},
            {"truncate", "t", null}};
        for (int i = 0; i < changes.length; i++) {
            step = changes[i][0];
            context.setEventScn(Scn.valueOf(9997 + i));
            context.setEventCommitScn(Scn.valueOf(10010));
            context.setTransactionSequence(i + 1L);
            var entry = changes[i][2] == null ? null : new LogMinerDmlParser(own).parse(changes[i][2], table);
            emit(new LogMinerChangeRecordEmitter(own, partition, offset, Operation.forCode(changes[i][1]),
                    entry == null ? null : entry.getOldValues(), entry == null ? null : entry.getNewValues(), table, tables, Clock.system()));
        }
    }

    /** Gives a row that is null but for its key and its notes. */
    static Object[] row(Object id, Object notes) {
        Object[] row = new Object[table.columns().size()];
        row[0] = id;
        row[table.columnWithName("notes").position() - 1] = notes;
        return row;
    }

    static void begin(RelationalDatabaseConnectorConfig own, Partition of, CommonOffsetContext at) {
        settings = own;
        partition = of;
        offset = at;
        schema.refresh(table);
        TableId signals = TableId.parse(config.getString("signal.data.collection"));
        if (!own.getTableFilters().dataCollectionFilter().isIncluded(table.id()) || !own.isSignalDataCollection(signals) || !signals.catalog().equals(table.id().catalog())) {
            throw new IllegalArgumentException("the connector follows other tables than " + table.id() + " and " + signals);
        }
    }

    static void snapshot(Object[]... rows) throws Exception {
        step = "snapshot";
        offset.preSnapshotStart(false);
        for (int i = 0; i < rows.length; i++) {
            offset.markSnapshotRecord(i == 0 ? SnapshotRecord.FIRST : i == rows.length - 1 ? SnapshotRecord.LAST : SnapshotRecord.TRUE);
            emit(new SnapshotChangeRecordEmitter(partition, offset, rows[i], Clock.system(), settings));
        }
        offset.preSnapshotCompletion();
        offset.postSnapshotCompletion();
    }

    static void emit(ChangeRecordEmitter emitter) throws Exception {
        offset.event(table.id(), Instant.now());
        TableSchema shape = schema.schemaFor(table.id());
        String topic = settings.getTopicNamingStrategy(CommonConnectorConfig.TOPIC_NAMING_STRATEGY, settings instanceof SqlServerConnectorConfig).dataChangeTopic(table.id());
        emitter.emitChangeRecords(shape, (from, tableSchema, operation, key, value, at, headers) -> {
            if (!settings.getSkippedOperations().contains(operation)) {
                SourceRecord record = transformed(new SourceRecord(null, null, topic, key == null ? null : shape.keySchema(), key, value.schema(), value));
                System.out.println(String.join("\t", step, record.topic(), json("key", record.keySchema(), record.key()), json("value", record.valueSchema(), record.value())));
            }
        });
    }

    static <T> T made(String prefix) {
        try {
            var made = (org.apache.kafka.common.Configurable) Class.forName(config.getString(prefix + "type")).getConstructor().newInstance();
            made.configure(config.subset(prefix, true).asMap());
            return (T) made;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static SourceRecord transformed(SourceRecord record) {
        for (String name : config.getString("transforms").split(",")) {
            String predicate = config.getString("transforms." + name + ".predicate");
            if (predicate == null || Serverless.<Predicate>made("predicates." + predicate + ".").test(record)) {
                record = (SourceRecord) Serverless.<Transformation>made("transforms." + name + ".").apply(record);
            }
        }
        return record;
    }

    static String json(String part, org.apache.kafka.connect.data.Schema schema, Object value) {
        JsonConverter converter = new JsonConverter();
        converter.configure(config.subset(part + ".converter.", true).asMap(), part.equals("key"));
        byte[] bytes = converter.fromConnectData("", schema, value);
        return bytes == null ? "" : new String(bytes, StandardCharsets.UTF_8);
    }
}
