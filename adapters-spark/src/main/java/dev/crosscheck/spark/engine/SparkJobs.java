package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.error.CheckException;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** Runs one check's Spark jobs apart from other checks', and says plainly why they failed. */
final class SparkJobs {
  private SparkJobs() {}

  static <T> T run(SparkSession session, Function<SparkSession, T> work) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
    String group = UUID.randomUUID().toString();
    context.setJobGroup(group, "crosscheck", /* interruptOnCancel= */ true);
    try {
      return work.apply(session);
    } catch (Exception e) { // Scala throws checked exceptions undeclared.
      context.cancelJobGroup(group);
      throw explain(e);
    } finally {
      context.clearJobGroup();
    }
  }

  private static CheckException explain(Exception failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CheckException known) {
        return known;
      } else if (cause instanceof InterruptedException) {
        return CheckException.interrupted();
      }
      root = cause;
    }
    String first = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    if (root instanceof OutOfMemoryError) {
      return new CheckException(
          "Spark ran out of memory; raise spark.driver.memory, or on a cluster spark.executor.memory",
          failure);
    } else if (first.contains("CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND")
        || first.contains("Checkpoint block")) {
      return new CheckException(
          "An executor was lost with keys that still had no verdict; run the check again", failure);
    }
    return new CheckException(
        "Spark failed: " + root.getClass().getSimpleName() + ": " + first, failure);
  }
}
