package dev.crosscheck.domain.job;

import java.util.Locale;

/** A known CDC writer, which marks deletes and orders the versions of a key in its own way. */
public enum Pipeline {
  KAFKA_CONNECT,
  DEBEZIUM_SERVER,
  FLINK_CDC,
  OLAKE;

  /** The name in job files. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
