package dev.crosscheck.benchmark.baseline;

import static dev.crosscheck.benchmark.data.GeneratedTable.JSON_COLUMN;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sha2;
import static org.apache.spark.sql.functions.to_json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;

/** Reads a side of a job with Spark's own readers and the obvious step for each setting. */
final class SideReader {
  private static final int KEYS_PER_STATEMENT = 100;

  private final SparkSession spark;
  private final JsonNode mode;
  private final List<String> key = new ArrayList<>();
  private final List<String> keyBounds;

  SideReader(SparkSession spark, JsonNode job, List<String> keyBounds) {
    this.spark = spark;
    this.keyBounds = keyBounds;
    mode = job.get("mode");
    job.get("source").get("pkColumns").forEach(column -> key.add(column.asText()));
  }

  List<String> key() {
    return key;
  }

  Dataset<Row> read(JsonNode side) {
    Dataset<Row> rows =
        switch (side.get("datasourceType").asText()) {
          case "iceberg" -> iceberg(side);
          case "mongodb" -> mongodb(side);
          default -> jdbc(side);
        };
    if (mode.has("since")) {
      rows =
          rows.where(col(text(mode, "changedColumn")).geq(lit(Instant.parse(text(mode, "since")))));
    }
    if (side.has("pipeline")) {
      rows = latestVersions(rows);
    }
    for (JsonNode hash : side.path("translators")) {
      for (JsonNode column : hash.get("columns")) {
        Column salted = concat(lit(hash.get("salt").asText()), col(column.asText()));
        rows = rows.withColumn(column.asText(), sha2(salted, 256));
      }
    }
    return rows;
  }

  private Dataset<Row> iceberg(JsonNode side) {
    Dataset<Row> rows =
        spark.table(
            String.join(".", text(side, "catalog"), text(side, "namespace"), text(side, "table")));
    return switch (text(mode, "scanType")) {
      case "keybased" -> rows.join(listedKeys(), key.get(0), "left_semi");
      case "limit" -> rows.orderBy(col(key.get(0)).desc()).limit(mode.get("limitNumber").asInt());
      default -> rows;
    };
  }

  private Dataset<Row> mongodb(JsonNode side) {
    return spark
        .read()
        .format("mongodb")
        .option("connection.uri", text(side, "uri"))
        .option("database", text(side, "database"))
        .option("collection", text(side, "table"))
        .load()
        .withColumn(JSON_COLUMN, to_json(col(JSON_COLUMN), Map.of("ignoreNullFields", "false")));
  }

  private Dataset<Row> jdbc(JsonNode side) {
    String url =
        "jdbc:%s://%s:%s/%s"
            .formatted(
                text(side, "datasourceType"),
                text(side, "host"),
                text(side, "port"),
                text(side, "database"));
    var login = new Properties();
    login.setProperty("user", text(side, "username"));
    login.setProperty("password", text(side, "password"));
    String table = text(side, "table");
    String column = key.get(0);
    int partitions = side.get("numPartitions").asInt();

    if (text(mode, "scanType").equals("keybased")) {
      return spark.read().jdbc(url, table, inLists(column), login);
    }
    if (text(mode, "scanType").equals("limit")) {
      String newest =
          "(SELECT * FROM %s ORDER BY %s DESC LIMIT %s) newest"
              .formatted(table, column, text(mode, "limitNumber"));
      return spark.read().jdbc(url, newest, login);
    }
    if (partitions == 1) {
      return spark.read().jdbc(url, table, login);
    }
    if (!keyBounds.isEmpty()) {
      return spark.read().jdbc(url, table, ranges(column), login);
    }
    String ends =
        "(SELECT MIN(%s) AS low, MAX(%s) AS high FROM %s) ends".formatted(column, column, table);
    Row bounds = spark.read().jdbc(url, ends, login).head();
    long low = ((Number) bounds.get(0)).longValue();
    long high = ((Number) bounds.get(1)).longValue();
    return spark.read().jdbc(url, table, column, low, high, partitions, login);
  }

  private String[] inLists(String column) {
    List<Long> ids = listedKeys().as(Encoders.LONG()).collectAsList();
    return ListUtils.partition(ids, KEYS_PER_STATEMENT).stream()
        .map(
            list ->
                list.stream().map(String::valueOf).collect(joining(", ", column + " IN (", ")")))
        .toArray(String[]::new);
  }

  private String[] ranges(String column) {
    List<String> ranges = new ArrayList<>();
    String above = "TRUE";
    for (String bound : keyBounds) {
      ranges.add(above + " AND " + column + " < " + bound);
      above = column + " >= " + bound;
    }
    ranges.add(above);
    return ranges.toArray(String[]::new);
  }

  private Dataset<Row> listedKeys() {
    return spark.read().parquet(text(mode, "searchKeyPath"));
  }

  private Dataset<Row> latestVersions(Dataset<Row> log) {
    Column age =
        row_number().over(Window.partitionBy(key.get(0)).orderBy(col("_cdc.offset").desc()));
    return log.withColumn("_age", age).where("_age = 1 AND _cdc.op <> 'D'").drop("_age", "_cdc");
  }

  private static String text(JsonNode settings, String name) {
    return settings.get(name).asText();
  }
}
