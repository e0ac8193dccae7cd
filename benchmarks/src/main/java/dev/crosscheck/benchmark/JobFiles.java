package dev.crosscheck.benchmark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.data.Copy;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Orders;
import dev.crosscheck.benchmark.data.Scan;
import dev.crosscheck.benchmark.store.DataSet;
import dev.crosscheck.benchmark.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the job files that Crosscheck and the baseline both read. */
record JobFiles(Work work, Feature feature, Via via, Database database) {
  static final String CATALOG = "lake";
  static final String HEAP = "2g";

  List<String> writeTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    List<String> files = new ArrayList<>();
    for (GeneratedTable table : work.data().tables()) {
      Path file = folder.resolve(table.name() + ".json");
      Files.writeString(file, job(table).toPrettyString());
      files.add(file.toString());
    }
    return files;
  }

  private ObjectNode job(GeneratedTable table) {
    ObjectNode source = onServer(table.name());
    table.key().forEach(source.putArray("pkColumns")::add);
    if (work.copy() == Copy.HASHED) {
      ObjectNode hash =
          source.putArray("translators").addObject().put("type", "hash").put("salt", Copy.SALT);
      Copy.HASHED_COLUMNS.forEach(hash.putArray("columns")::add);
    }
    ObjectNode job = JsonNodeFactory.instance.objectNode();
    job.set("source", source);
    job.set(
        "target",
        work.copy() == Copy.DATABASE ? onServer(DataSet.copyOf(table)) : inIceberg(table));
    job.set("mode", mode(table));
    feature.addTo(job);
    return job;
  }

  private ObjectNode onServer(String table) {
    boolean fleet = work.data().tables().size() > 1;
    return database
        .settings()
        .put("table", table)
        .put("numPartitions", fleet ? 1 : GeneratedTable.PARTITIONS);
  }

  private ObjectNode inIceberg(GeneratedTable table) {
    ObjectNode side =
        JsonNodeFactory.instance
            .objectNode()
            .put("datasourceType", "iceberg")
            .put("catalog", CATALOG)
            .put("namespace", work.copy().label())
            .put("table", table.name());
    side.putObject("catalogProperties")
        .put("type", "hadoop")
        .put("warehouse", work.data().warehouse().toString());
    return work.copy() == Copy.CHANGE_LOG ? side.put("pipeline", "kafka-connect") : side;
  }

  private ObjectNode mode(GeneratedTable table) {
    ObjectNode mode = JsonNodeFactory.instance.objectNode().put("maxLag", "0s");
    switch (work.scan()) {
      case FULL -> mode.put("scanType", "fullscan");
      case NEWEST -> mode.put("scanType", "limit").put("limitNumber", Scan.limit(table.range()));
      case CHANGED ->
          mode.put("scanType", "incremental")
              .put("changedColumn", "updated_at")
              .put(
                  "since",
                  Orders.updatedAt(Scan.newest(table.range()).first()).toInstant().toString());
      case SCATTERED_KEYS, MANY_KEYS ->
          mode.put("scanType", "keybased")
              .put("searchKeyPath", work.data().keys(work.scan()).toString());
    }
    ObjectNode spark = mode.putObject("sparkConfig").put("spark.driver.memory", HEAP);
    if (via == Via.SPARK) {
      spark.put("spark.crosscheck.inProcessBytes", "0");
    }
    return mode;
  }
}
