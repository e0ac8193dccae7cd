package dev.crosscheck.spark.runtime;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells paths on this machine's disk from those that need Hadoop, which is slow to start. */
public final class Locations {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");
  private static final Pattern LOGIN = Pattern.compile("(?<=://)[^/:@]*:[^@]*@");
  private static final String DEFAULT_FILE_SYSTEM = "fs.defaultFS";

  private Locations() {}

  /** As in Spark, a path without a scheme is on Hadoop's default file system. */
  public static Optional<Path> local(String location, SparkRuntime runtime) {
    if (location.startsWith("file:")) {
      return Optional.of(Path.of(location.replaceFirst("^file:(//[^/]*)?", "")));
    }
    return SCHEME.matcher(location).lookingAt() || !defaultsToLocalDisk(runtime)
        ? Optional.empty()
        : Optional.of(Path.of(location));
  }

  /** The text without the password of any address in it. */
  public static String withoutLogin(String text) {
    return LOGIN.matcher(text).replaceAll("");
  }

  private static boolean defaultsToLocalDisk(SparkRuntime runtime) {
    boolean configured =
        runtime.settings().containsKey("spark.hadoop." + DEFAULT_FILE_SYSTEM)
            || Locations.class.getClassLoader().getResource("core-site.xml") != null;
    return !configured
        || runtime.hadoopConfiguration().get(DEFAULT_FILE_SYSTEM, "file:").startsWith("file:");
  }
}
