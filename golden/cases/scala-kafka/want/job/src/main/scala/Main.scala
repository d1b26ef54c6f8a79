// Writes default.scala_kafka.
// Generated from hudigen.yaml: change the answers, not this file. Your own code goes in Logic.scala.
package job

import java.beans.Expression
import java.net.URI
import java.net.http.{HttpClient, HttpRequest, HttpResponse}
import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.Paths
import java.time.Duration
import java.util.Base64
import java.util.Collections.singletonMap
import java.util.UUID
import java.util.concurrent.{CountDownLatch, TimeUnit}

import scala.collection.mutable

import com.fasterxml.jackson.databind.ObjectMapper
import org.apache.hadoop.fs.{GlobFilter, Path}
import org.apache.spark.sql.{Column, DataFrame, SparkSession}
import org.apache.spark.sql.functions.{col, expr}
import org.apache.spark.sql.streaming.Trigger

object Main {
  private val Required = Seq(
    "TABLE_PATH",
    "KAFKA_BOOTSTRAP_SERVERS",
    "SCHEMA_REGISTRY_URL",
    "CHECKPOINT_PATH",
  )
  private val Defaults = Map(
    "SOURCE_NAME" -> "payments",
    "EXTRA_PROPERTIES_FILE" -> "",
    "PIPELINE_URI" -> "",
    "PIPELINE_DIR" -> "",
  )

  /** Starts a session, or joins the one that the platform has started and leaves it running. */
  def main(args: Array[String]): Unit = {
    val settings = readSettings(args.toList)
    val running = SparkSession.getActiveSession.orElse(SparkSession.getDefaultSession)
    val spark = running.getOrElse(startSpark())
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    spark.conf.set("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED")
    spark.conf.set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
    try new Lease(spark, settings("TABLE_PATH")).hold(new Job(spark, settings).run())
    finally if (running.isEmpty) spark.stop()
  }

  /** Takes each value from --NAME or else the environment, and ignores other arguments. */
  private def readSettings(args: List[String]): Map[String, String] = {
    val words = args.flatMap(word => if (word.startsWith("--")) word.split("=", 2).toList else List(word))
    val passed = words.zip(words.drop(1)).filterNot { case (_, value) => value.startsWith("--") }.toMap
    val settings = (Required ++ Defaults.keys).map { name =>
      name -> Seq(passed.get("--" + name), sys.env.get(name), Defaults.get(name)).flatten.find(_.nonEmpty).getOrElse("")
    }.toMap
    val missing = Required.filter(settings(_).isEmpty)
    if (missing.nonEmpty) sys.error("Set these, in the environment or as --NAME value: " + missing.mkString(" "))
    if (settings("PIPELINE_URI").isEmpty && settings("PIPELINE_DIR").isEmpty)
      sys.error("Set PIPELINE_URI to a copy of what bin/submit.sh --stage wrote.")
    settings
  }

  private def startSpark(): SparkSession =
    SparkSession.builder()
      .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
      .config("spark.kryo.registrator", "org.apache.spark.HoodieSparkKryoRegistrar")
      .config("spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension")
      .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.hudi.catalog.HoodieCatalog")
      .config("spark.kryo.classesToRegister", "org.apache.hudi.metadata.HoodieMetadataPayload")
      .getOrCreate()
}

private final class Job(spark: SparkSession, settings: Map[String, String]) {
  private val tablePath = settings("TABLE_PATH")
  private val hadoop = spark.sparkContext.hadoopConfiguration
  private val (hudiOptions, sourceOptions) = readOptions().partition { case (key, _) => key.startsWith("hoodie.") }

  def run(): Unit =
    readSource().writeStream
      .foreachBatch(writeBatch)
      .option("checkpointLocation", guardedCheckpoint())
      .trigger(Trigger.AvailableNow()) // all that has piled up, as one commit
      .start()
      .awaitTermination()

  private def writeBatch: (DataFrame, Long) => Unit = { (batch, number) =>
    // After a crash Spark offers its last batch again, which may be in the table already.
    val query = spark.sparkContext.getLocalProperty("sql.streaming.queryId")
    val written = readPlace(query).contains(number.toString)
    if (!written && !batch.isEmpty) write(prepare(readBatch(batch)), withPlace(query, number.toString))
  }

  private def kafkaOptions: Map[String, String] = Map(
    "subscribe" -> settings("SOURCE_NAME"),
    "kafka.bootstrap.servers" -> settings("KAFKA_BOOTSTRAP_SERVERS"),
    "startingOffsets" -> "earliest",
    "failOnDataLoss" -> "true",
    "kafka.isolation.level" -> "read_committed", // by default, aborted messages are read too
  ) ++ sourceOptions.map { case (key, value) => (if (key == "failOnDataLoss") key else "kafka." + key, value) }

  private def readSource(): DataFrame = messagesOf(spark.readStream.format("kafka").options(kafkaOptions).load())

  private def messagesOf(topic: DataFrame): DataFrame = {
    val messages = topic
      .where("value IS NOT NULL") // a tombstone holds no row
    messages.select("value")
  }

  /** Decodes each message by the schema that its five-byte header names. */
  private def readBatch(messages: DataFrame): DataFrame = {
    val header = expr("CAST(conv(hex(substring(value, 1, 5)), 16, 10) AS BIGINT)")
    val ids = messages.select(header).distinct().collect().toList.map { row =>
      if (row.isNullAt(0) || (row.getLong(0) >> 32) != 0) sys.error("A message lacks the registry's header; is source.format right?")
      row.getLong(0)
    }
    val parts = ids.sorted.reverse.map { id =>
      val schema = fetchSchema(id)
      val row = call(load("org.apache.spark.sql.avro.functions"), "from_avro", expr("substring(value, 6)"), schema)
      messages.where(header === id).select(row.asInstanceOf[Column].as("row")).select(col("row.*"))
    }
    parts.reduce(_.unionByName(_, allowMissingColumns = true))
  }

  private lazy val registry = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()

  private def fetchSchema(id: Long): String = {
    val address = URI.create(settings("SCHEMA_REGISTRY_URL") + "/schemas/ids/" + id.toString)
    val request = HttpRequest.newBuilder(address).timeout(Duration.ofSeconds(60))
    sourceOptions.get("basic.auth.user.info").foreach { user =>
      request.header("Authorization", "Basic " + Base64.getEncoder.encodeToString(user.getBytes(UTF_8)))
    }
    val response = registry.send(request.build(), HttpResponse.BodyHandlers.ofString())
    if (response.statusCode != 200) sys.error(s"The registry answered $address with HTTP ${response.statusCode}.")
    new ObjectMapper().readTree(response.body).get("schema").asText()
  }

  /** Turns the source's rows into the table's. */
  private def prepare(source: DataFrame): DataFrame =
    source
      .transform(Logic.transform(_, settings))
      .transform(select(readFile("job/finish.sql")))

  private def select(query: String)(rows: DataFrame): DataFrame = {
    rows.createOrReplaceTempView("incoming")
    rows.sparkSession.sql(query)
  }

  /** Makes one commit. Save mode append also creates the table; overwrite would delete it. */
  private def write(rows: DataFrame, options: Map[String, String]): Unit =
    if (!rows.isEmpty) rows.write.format("hudi").options(options).mode("append").save(tablePath)

  /** Gives the checkpoint's path. Stops if it or the table has started afresh without the other. The table's folder has a file for each checkpoint that it has had. */
  private def guardedCheckpoint(): String = {
    val path = settings("CHECKPOINT_PATH")
    val digest = org.apache.commons.codec.digest.DigestUtils.sha256Hex(path.replaceAll("/+$", "")).take(16)
    val (used, offsets) = (new Path(tablePath, s".hudigen-checkpoint-$digest"), new Path(path, "offsets"))
    val (table, files) = (used.getFileSystem(hadoop), offsets.getFileSystem(hadoop))
    def names(folder: Path) = if (table.exists(folder)) table.listStatus(folder).toList.map(_.getPath.getName) else Nil
    val known = names(used.getParent).exists(_.startsWith(".hudigen-checkpoint-"))
    val written = List(".hoodie", ".hoodie/timeline").flatMap(folder => names(new Path(tablePath, folder))).exists(_.matches("[0-9_]+[.](delta|replace)?commit"))
    if (known && written && !files.exists(offsets))
      sys.error("Nothing was written: The table's checkpoint is not at CHECKPOINT_PATH, so its rows would be appended again. Put it back, or correct the path. If the source is a new one, use a new CHECKPOINT_PATH and remove the files .hudigen-checkpoint-* from the table's folder.")
    if (!known && !written && files.exists(offsets) && files.listStatus(offsets).nonEmpty)
      sys.error("Nothing was written: The table is empty and its checkpoint is not, so the rows up to there would be missed. Correct TABLE_PATH, or remove this table's checkpoint.")
    files.mkdirs(offsets)
    table.createNewFile(used)
    path
  }

  /** Has Hudi store the job's place in the source in the same commit as the rows. */
  private def withPlace(reader: String, place: String): Map[String, String] =
    hudiOptions ++ Map(
      "hoodie.datasource.write.commitmeta.key.prefix" -> "hoodie.hudigen.",
      "hoodie.hudigen.place" -> new ObjectMapper().writeValueAsString(singletonMap(reader, place)),
    )

  /** Gives the place that the job's last commit stored. */
  private def readPlace(reader: String): Option[String] = {
    val properties = new Path(tablePath, ".hoodie/hoodie.properties")
    if (!properties.getFileSystem(hadoop).exists(properties)) None
    else {
      val builder = call(load("org.apache.hudi.common.table.HoodieTableMetaClient"), "builder")
      call(builder, "setBasePath", tablePath)
      call(builder, "setConf", call(load("org.apache.hudi.hadoop.fs.HadoopFSUtils"), "getStorageConf", hadoop))
      val timeline = call(call(builder, "build"), "getCommitsTimeline")
      val commits = load("org.apache.hudi.common.util.CommitUtils")
      val place = call(commits, "getValidCheckpointForCurrentWriter", timeline, "hoodie.hudigen.place", reader)
      if (call(place, "isPresent") == java.lang.Boolean.TRUE) Some(call(place, "get").toString) else None
    }
  }

  /** Joins the bundle, this environment's values and the file of secrets; a later one wins. */
  private def readOptions(): Map[String, String] = {
    val bundle = parseProperties(readFile("conf/hudi.properties"))
    val secrets = Seq(settings("EXTRA_PROPERTIES_FILE")).filter(_.nonEmpty).map(readUri).flatMap(parseProperties)
    (bundle ++ secrets).toMap
  }

  private def parseProperties(text: String): List[(String, String)] =
    text.split("\\R").toList.filterNot(_.trim.startsWith("#")).map(_.split("=", 2)).collect {
      case Array(key, value) => key.trim -> value.trim
    }

  /** Reads a file of the staged directory, or else of the pipeline's own. */
  private def readFile(name: String): String = {
    val staged = settings("PIPELINE_URI")
    readUri((if (staged.nonEmpty) staged else "file://" + Paths.get(settings("PIPELINE_DIR")).toAbsolutePath) + "/" + name)
  }

  private def readUri(uri: String): String = {
    val path = new Path(uri)
    val stream = path.getFileSystem(hadoop).open(path)
    try new String(stream.readAllBytes(), UTF_8).stripPrefix("\uFEFF")
    finally stream.close()
  }

  // Spark's own jars are all that the compiler has, so classes from any other are reached by name.
  private def load(name: String): Class[_] = Class.forName(name, true, Thread.currentThread.getContextClassLoader)

  private def call(target: AnyRef, method: String, arguments: AnyRef*): AnyRef =
    new Expression(target, method, arguments.toArray).getValue
}

/** Keeps other runs out with a file beside the table's data, renewed while this run lasts. */
private final class Lease(spark: SparkSession, tablePath: String) {
  private val mine = new Path(tablePath, ".hudigen-writer-" + UUID.randomUUID)
  private val files = mine.getFileSystem(spark.sparkContext.hadoopConfiguration)
  private val firstSeen = mutable.Map.empty[Path, Long]
  private var lastRenewed = System.currentTimeMillis

  def hold(work: => Unit): Unit = {
    val done = new CountDownLatch(1)
    val renewer = new Thread(() => while (!done.await(5, TimeUnit.SECONDS)) renew())
    try {
      while (!isAlone()) TimeUnit.SECONDS.sleep(2)
      renewer.start()
      work
    } finally {
      done.countDown()
      renewer.join()
      val _ = files.delete(mine, false)
    }
  }

  private def leases() = files.listStatus(mine.getParent, new GlobFilter(".hudigen-writer-*"))

  private def isAlone(): Boolean = {
    files.create(mine).close()
    val (own, others) = leases().partition(_.getPath.getName == mine.getName)
    val now = own.head.getModificationTime // the storage's clock, which all runs share
    for (lease <- others) {
      val renewed = lease.getModificationTime
      if (now - renewed > 30 * 1000) files.delete(lease.getPath, false) // its run has crashed
      else if (firstSeen.getOrElseUpdate(lease.getPath, renewed) != renewed)
        sys.error("Another run is writing to TABLE_PATH, so this one wrote nothing. Let it end, or stop it, and start again.")
    }
    others.isEmpty
  }

  private def renew(): Unit =
    try {
      val (began, kept) = (System.currentTimeMillis, files.exists(mine))
      if (kept) files.create(mine).close()
      // So slow a write may have put back a file that another run had removed.
      if (!kept || System.currentTimeMillis - lastRenewed > 30 * 1000 && leases().length > 1) {
        System.err.println("This run stalled and lost its lease on TABLE_PATH, so it stops. Start it again if no other run has taken over.")
        Runtime.getRuntime.halt(1)
      }
      lastRenewed = began
    } catch { case _: Exception => () } // the storage may answer next time
}
