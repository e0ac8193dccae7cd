package dev.crosscheck.spark.runtime;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A run's Spark settings, and its one session. Starting Spark takes seconds, which a run that fits
 * in this process never spends.
 */
public final class SparkRuntime implements AutoCloseable {
  private static final String HADOOP_PREFIX = "spark.hadoop.";

  private final Map<String, String> settings;
  private final Object sessionLock = new Object();
  private @Nullable Configuration hadoop;
  private @Nullable SparkSession session;

  /** Takes Spark's properties by their full names, {@code spark.master} among them. */
  public SparkRuntime(Map<String, String> settings) {
    this.settings = Map.copyOf(settings);
  }

  public Map<String, String> settings() {
    return settings;
  }

  /** Whether Spark's tasks would run in this process. */
  public boolean isLocal() {
    return settings.getOrDefault("spark.master", "").matches("local(\\[.*])?");
  }

  /** Hadoop's configuration as Spark would make it. It is shared, so change only a copy. */
  public synchronized Configuration hadoopConfiguration() {
    if (hadoop == null) {
      Configuration made = new Configuration();
      made.addResource("hive-site.xml");
      settings.forEach(
          (name, value) -> {
            if (name.startsWith(HADOOP_PREFIX)) {
              made.set(name.substring(HADOOP_PREFIX.length()), value);
            }
          });
      hadoop = made;
    }
    return hadoop;
  }

  public SparkSession session() {
    synchronized (sessionLock) {
      if (session == null) {
        SparkSession.Builder builder = SparkSession.builder();
        builder.appName(settings.getOrDefault("spark.app.name", "crosscheck"));
        settings.forEach(builder::config);
        session = builder.getOrCreate();
      }
      return session;
    }
  }

  @Override
  public void close() {
    synchronized (sessionLock) {
      if (session != null) {
        session.stop();
        session = null;
      }
    }
  }
}
