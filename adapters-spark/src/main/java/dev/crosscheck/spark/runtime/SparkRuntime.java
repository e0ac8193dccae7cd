package dev.crosscheck.spark.runtime;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A run's Spark settings, and its one session. Starting Spark takes seconds, which a run that fits
 * in this process never spends.
 */
public final class SparkRuntime implements AutoCloseable {
  private static final String HADOOP_PREFIX = "spark.hadoop.";

  private static final Pattern LOCAL_THREADS = Pattern.compile("local\\[(\\d{1,4})");

  // Digests do not compress, and passes that run without Spark use a share of the same heap.
  private static final Map<String, String> LOCAL_DEFAULTS =
      Map.of(
          "spark.shuffle.compress", "false",
          "spark.shuffle.spill.compress", "false",
          "spark.memory.fraction", "0.3");

  // What makes a user's expression the same on every Spark and machine.
  private static final Map<String, String> SQL_SETTINGS =
      Map.of(
          "spark.sql.session.timeZone", "UTC",
          "spark.sql.ansi.enabled", "true",
          "spark.sql.alwaysInlineCommonExpr", "true",
          "spark.sql.adaptive.enabled", "false");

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

  /** How many tasks a local master runs at once. */
  public int localThreads() {
    Matcher threads = LOCAL_THREADS.matcher(settings.getOrDefault("spark.master", ""));
    return threads.lookingAt()
        ? Math.max(1, Integer.parseInt(threads.group(1)))
        : Runtime.getRuntime().availableProcessors();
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
        if (isLocal()) {
          LOCAL_DEFAULTS.forEach(builder::config);
        }
        settings.forEach(builder::config);
        session = builder.getOrCreate().newSession();
        SQL_SETTINGS.forEach(session.conf()::set);
      }
      // Spark parses expressions under the settings of the calling thread's session.
      SparkSession.setActiveSession(session);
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
