// Writes default.kubernetes_scala.
// Generated from hudigen.yaml: change the answers, not this file. Your own code goes in Logic.scala.
package job

import java.beans.Expression
import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.Paths
import java.util.Collections.singletonMap
import java.util.UUID
import java.util.concurrent.{CountDownLatch, TimeUnit}

import scala.collection.mutable

import com.fasterxml.jackson.databind.ObjectMapper
import org.apache.hadoop.fs.{GlobFilter, Path}
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.streaming.Trigger

object Main {
  private val Required = Seq(
    "TABLE_PATH",
    "SOURCE_PATH",
    "CHECKPOINT_PATH",
  )
  private val Defaults = Map(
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
    try new Lease(spark, settings("TABLE_PATH")).hold(new Job(spark, settings, once = args.contains("--once")).run())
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

private final class Job(spark: SparkSession, settings: Map[String, String], once: Boolean) {
  private val tablePath = settings("TABLE_PATH")
  private val hadoop = spark.sparkContext.hadoopConfiguration
  private val (hudiOptions, sourceOptions) = readOptions().partition { case (key, _) => key.startsWith("hoodie.") }

  def run(): Unit = watchFiles {
    readSource().writeStream
      .foreachBatch(writeBatch)
      .option("checkpointLocation", guardedCheckpoint())
      .trigger(if (once) Trigger.AvailableNow() else Trigger.ProcessingTime("300 seconds"))
      .start()
  }

  private def writeBatch: (DataFrame, Long) => Unit = { (batch, number) =>
    // After a crash Spark offers its last batch again, which may be in the table already.
    val query = spark.sparkContext.getLocalProperty("sql.streaming.queryId")
    val written = readPlace(query).contains(number.toString)
    if (!written && !batch.isEmpty) write(prepare(readBatch(batch)), withPlace(query, number.toString))
  }

  /** Follows the names of new files, however old their dates. */
  private def readSource(): DataFrame =
    spark.readStream
      .format("binaryFile")
      .schema("path string, modificationTime timestamp, length long, content binary")
      .option("recursiveFileLookup", "true")
      .option("maxFileAge", "36500d")
      .options(sourceOptions)
      .load(settings("SOURCE_PATH"))
      .select("path")

  /** Reads the files by their own columns, so that one added upstream comes through. */
  private def readBatch(files: DataFrame): DataFrame = {
    val paths = files.collect().toList.map(_.getString(0))
    val options = Map("mergeSchema" -> "true") ++ sourceOptions
    files.sparkSession.read.options(options).option("basePath", settings("SOURCE_PATH")).parquet(paths: _*)
  }

  /** Turns the source's rows into the table's. */
  private def prepare(source: DataFrame): DataFrame =
    source
      .transform(Logic.transform(_, settings))

  /** Makes one commit. Save mode append also creates the table; overwrite would delete it. */
  private def write(rows: DataFrame, options: Map[String, String]): Unit =
    if (!rows.isEmpty) rows.write.format("hudi").options(options).mode("append").save(tablePath)

  /** Stops at a file that has changed since it was read. Spark reads each name once, and would miss its new rows. */
  private def refuseChanged(starting: Boolean): Unit = {
    import org.apache.spark.sql.execution.datasources.{HadoopFsRelation, LogicalRelation, PartitioningAwareFileIndex}
    val checkpoint = settings("CHECKPOINT_PATH")
    val (files, json) = (new Path(checkpoint).getFileSystem(hadoop), new com.fasterxml.jackson.databind.ObjectMapper)
    def newestFirst(log: String) = List(new Path(checkpoint, log)).filter(files.exists).flatMap(files.listStatus(_).toList).map(_.getPath.getName)
      .filter(_.matches("[0-9]+([.]compact)?")).sortBy(-_.stripSuffix(".compact").toLong)
    def entries(file: String) = readUri(s"$checkpoint/$file").split("\n").toList.tail.map(json.readTree(_))
    val done = newestFirst("commits").headOption.fold(-1L)(name => entries(s"offsets/$name").last.get("logOffset").asLong)
    val (recent, compacted) = newestFirst("sources/0").span(!_.endsWith(".compact")) // such a file has all before it
    val seen = (recent ++ compacted.take(1)).flatMap(name => entries(s"sources/0/$name"))
    val (folder, same) = (new Path(settings("SOURCE_PATH")), new Path(checkpoint, "same-rows"))
    val gone = Option(folder.getFileSystem(hadoop).globStatus(folder)).forall(_.isEmpty) // on an object store, a folder goes with its last file
    lazy val times = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(settings("SOURCE_PATH")).queryExecution.analyzed
      .asInstanceOf[LogicalRelation].relation.asInstanceOf[HadoopFsRelation].location.asInstanceOf[PartitioningAwareFileIndex]
      .allFiles().map(file => file.getPath -> file.getModificationTime).toMap
    val changed = seen.filterNot(_ => gone).flatMap { entry =>
      val path = java.net.URLDecoder.decode(entry.get("path").asText.replace("+", "%2B"), UTF_8)
      times.get(new Path(path)).filter(_ != entry.get("timestamp").asLong).flatMap { time =>
        // A file that is mended after its batch has failed is read as it is then.
        val known = new Path(checkpoint, s"hudigen-known/${org.apache.commons.codec.digest.DigestUtils.sha256Hex(path).take(16)}-$time")
        val read = entry.get("batchId").asLong <= done
        if (starting && (!read || files.exists(same))) files.createNewFile(known)
        Some(path).filter(_ => read && !files.exists(known))
      }
    }
    if (starting) files.delete(same, false)
    if (changed.nonEmpty) sys.error("Nothing was written: A file has changed since it was read, and each name is read only once. Take it out of SOURCE_PATH, and put any new rows there under a new name. If only the dates have changed, make an empty file same-rows beside the checkpoint's offsets. " + s"${changed.size} in all: ${changed.take(20).mkString(" ")}")
  }

  /** Runs a stream of files to its end. */
  private def watchFiles(start: => org.apache.spark.sql.streaming.StreamingQuery): Unit = {
    refuseChanged(starting = true)
    val query = start
    try while (!query.awaitTermination(300 * 1000L)) refuseChanged(starting = false)
    finally query.stop()
  }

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
