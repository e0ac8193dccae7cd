package dev.crosscheck.spark.mongodb;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The job-file fields of a {@code mongodb} side.
 *
 * @param uri a connection string, in place of {@code host} and {@code port}
 * @param database null for the one that {@code uri} names
 * @param table the collection or view
 * @param numPartitions the most statements that run at once
 */
public record MongoDbSettings(
    @Nullable String host,
    @Nullable Integer port,
    @Nullable Secret uri,
    @Nullable String database,
    @Nullable String table,
    @Nullable String username,
    @Nullable Secret password,
    Integer numPartitions,
    ThrottleSettings throttle) {

  public MongoDbSettings {
    throttle = Objects.requireNonNullElse(throttle, ThrottleSettings.DEFAULTS);
    Problems problems = new Problems();
    if (host == null && uri == null) {
      problems.add("mongodb needs a host or a uri");
    }
    if (uri != null && (host != null || port != null)) {
      problems.add("mongodb takes either a uri, or a host and port; leave one of them out");
    }
    if (host != null) {
      ServerSettings.checkAddress(host, port, problems);
    }
    if (uri == null && database == null) {
      problems.add("mongodb needs a database");
    }
    if (password != null && username == null) {
      problems.add("password is given without a username; add one, or put both in the uri");
    }
    numPartitions = ServerSettings.connections(numPartitions, problems);
    problems.throwIfAny();
  }
}
