package dev.crosscheck.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** What a case turns on in Crosscheck's job alone. */
enum Feature {
  NONE,
  /** A wait for lag, so that mismatches are looked at again. */
  WAIT,
  /** Every reporter that needs no server. */
  REPORTS,
  /** A {@code where} on Iceberg and an {@code sql} translator, neither of which changes a count. */
  SPARK_SQL,
  KEYLESS;

  void addTo(ObjectNode job) {
    switch (this) {
      case NONE -> {}
      case WAIT -> job.withObjectProperty("mode").put("maxLag", "2s");
      case REPORTS ->
          job.putObject("report")
              .putArray("reportTypes")
              .add("console")
              .add("json")
              .add("html")
              .add("differences")
              .add("database");
      case SPARK_SQL ->
          job.withObjectProperty("target")
              .put("where", "order_date >= '2020-01-01' AND status <> 'TEST'")
              .putArray("translators")
              .addObject()
              .put("type", "sql")
              .put("expression", "lower(email)")
              .put("columns", "email");
      case KEYLESS -> job.withObjectProperty("source").putArray("pkColumns");
    }
  }
}
