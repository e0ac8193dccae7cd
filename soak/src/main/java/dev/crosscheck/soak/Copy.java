package dev.crosscheck.soak;

import java.io.IOException;
import org.apache.kafka.connect.sink.SinkRecord;

/** An Iceberg table that follows the source. It takes Debezium's change events. */
interface Copy {
  String NAMESPACE = "shop";

  void write(SinkRecord event) throws IOException;

  /** Writes an update so that the row's old version stays live beside the new one. */
  void writeKeepingOldVersion(SinkRecord update) throws IOException;

  void commit() throws IOException;
}
