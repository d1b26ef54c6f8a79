import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;
import org.apache.hudi.common.config.DFSPropertiesConfiguration;
import org.apache.hudi.storage.StoragePath;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.hive.thriftserver.SparkSQLCLIDriver;
import org.apache.spark.sql.internal.VariableSubstitution;
import org.objenesis.ObjenesisStd;
import scala.collection.JavaConverters;
import scala.reflect.internal.Trees;
import scala.tools.nsc.Global;
import scala.tools.nsc.Settings;
import scala.tools.nsc.reporters.StoreReporter;

/** Answers each request on standard input with the strings that its language's own parser reads in its passage. */
public class Parse {
  private final SparkSqlParser spark = new SparkSqlParser();
  // Its constructor wants a session, and splitting a script does not.
  private final SparkSQLCLIDriver sparkCommand = new ObjenesisStd().newInstance(SparkSQLCLIDriver.class);
  private final StoreReporter scalaFaults = new StoreReporter();
  private final Global scalac;
  private final List<String> strings = new ArrayList<>();

  private Parse() {
    Settings settings = new Settings();
    settings.classpath().value_$eq(scala.Option.class.getProtectionDomain().getCodeSource().getLocation().getPath());
    scalac = new Global(settings, scalaFaults);
    scalac.new Run();
  }

  public static void main(String[] args) throws Exception {
    PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    ObjectMapper json = new ObjectMapper();
    Parse parse = new Parse();
    for (String line; (line = requests.readLine()) != null; ) {
      JsonNode request = json.readTree(line);
      try {
        parse.read(request.get("parser").asText(), request.get("passage").asText());
        answers.println(json.writeValueAsString(Map.of("strings", parse.strings)));
      } catch (Exception fault) {
        answers.println(json.writeValueAsString(Map.of("error", fault.toString())));
      }
      parse.strings.clear();
    }
  }

  private void read(String parser, String passage) throws Exception {
    switch (parser) {
      case "spark" -> sparkStatement(passage);
      case "spark-sql" -> sparkCommand.splitSemiColon(passage).stream().filter(s -> !s.isBlank()).forEach(this::sparkStatement);
      case "column" -> {
        // What a reader and from_json call. Unlike a statement, it has no variables substituted.
        strings.addAll(java.util.List.of(org.apache.spark.sql.types.StructType.fromDDL(passage).fieldNames()));
        sparkLiterals(passage);
      }
      case "type" -> {
        spark.parseDataType(passage);
        sparkLiterals(passage);
      }
      case "flink" -> flink(passage);
      case "scala" -> scala(passage);
      case "hudi" -> hudi(passage);
      default -> throw new IllegalArgumentException("no parser is called " + parser);
    }
  }

  private void sparkStatement(String statement) {
    spark.parsePlan(statement);
    sparkLiterals(new VariableSubstitution().substitute(statement));
  }

  private void sparkLiterals(String sql) {
    for (Token token : new SqlBaseLexer(CharStreams.fromString(sql)).getAllTokens()) {
      if (token.getType() == SqlBaseLexer.STRING_LITERAL) {
        strings.add(ParserUtils.unescapeSQLString(token.getText()));
      }
    }
  }

  private void flink(String script) throws Exception {
    SqlParser.Config dialect = SqlParser.config().withParserFactory(FlinkSqlParserImpl.FACTORY)
        .withConformance(FlinkSqlConformance.DEFAULT).withLex(Lex.JAVA).withIdentifierMaxLength(256);
    SqlNode statements = SqlParser.create(script, dialect).parseStmtList();
    statements.accept(new SqlBasicVisitor<Void>() {
      @Override
      public Void visit(SqlLiteral literal) {
        strings.add(String.valueOf(literal.toValue()));
        return null;
      }
    });
  }

  private void scala(String source) {
    scalaFaults.reset();
    Trees.Tree tree = scalac.newUnitParser(source, "job.scala").parse();
    if (scalaFaults.hasErrors()) {
      throw new IllegalArgumentException(scalaFaults.infos().mkString("\n"));
    }
    scalaLiterals(tree);
  }

  private void scalaLiterals(Trees.Tree tree) {
    if (tree instanceof Trees.Literal literal && literal.value().value() instanceof String text) {
      strings.add(text);
    }
    JavaConverters.seqAsJavaList(tree.children()).forEach(child -> scalaLiterals((Trees.Tree) child));
  }

  private void hudi(String text) throws Exception {
    DFSPropertiesConfiguration properties = new DFSPropertiesConfiguration();
    properties.addPropsFromStream(new BufferedReader(new StringReader(text)), new StoragePath("file:/hudi.properties"));
    properties.getProps().forEach((key, value) -> strings.add(key + "=" + value));
  }
}
