package dev.crosscheck.benchmark.baseline;

import static dev.crosscheck.benchmark.data.GeneratedTable.JSON_COLUMN;
import static org.apache.spark.sql.functions.callUDF;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/**
 * The usual Spark job: read both sides, cache them, normalise JSON, join, and count all rows and
 * the mismatches. It reads the same job files as Crosscheck, one after another.
 *
 * <p>Arguments: the result file, the key's bounds (comma-separated; may be empty), the job files.
 */
public final class Baseline {
  /** What the job finds, over all its tables. */
  public record Tally(long rows, long mismatches) {}

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  private Baseline() {}

  public static void main(String[] args) throws IOException {
    SparkSession spark = SparkSession.builder().appName("baseline").getOrCreate();
    UDF1<String, String> normalise =
        text -> text == null ? null : JSON.writeValueAsString(JSON.readValue(text, Object.class));
    spark.udf().register("normalise_json", normalise, DataTypes.StringType);

    List<String> keyBounds = args[1].isEmpty() ? List.of() : List.of(args[1].split(",", -1));
    var total = new Tally(0, 0);
    for (String file : List.of(args).subList(2, args.length)) {
      JsonNode job = JSON.readTree(new File(file));
      var reader = new SideReader(spark, job, keyBounds);
      Tally tally =
          compare(reader.read(job.get("source")), reader.read(job.get("target")), reader.key());
      total = new Tally(total.rows() + tally.rows(), total.mismatches() + tally.mismatches());
    }
    JSON.writeValue(new File(args[0]), total);
    spark.stop();
  }

  private static Tally compare(Dataset<Row> source, Dataset<Row> target, List<String> key) {
    source.cache();
    target.cache();
    Column sameKey = lit(true);
    Column sameRow = lit(true);
    for (String name : source.columns()) {
      Column left = col("source." + name);
      Column right = col("target." + name);
      sameRow = sameRow.and(left.eqNullSafe(right));
      if (key.contains(name)) {
        sameKey = sameKey.and(left.equalTo(right));
      }
    }
    Dataset<Row> joined =
        normalised(source)
            .as("source")
            .join(normalised(target).as("target"), sameKey, "full_outer");
    var tally = new Tally(joined.count(), joined.filter(not(sameRow)).count());
    source.unpersist();
    target.unpersist();
    return tally;
  }

  private static Dataset<Row> normalised(Dataset<Row> side) {
    return side.withColumn(JSON_COLUMN, callUDF("normalise_json", col(JSON_COLUMN)));
  }
}
