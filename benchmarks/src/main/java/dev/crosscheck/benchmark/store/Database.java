package dev.crosscheck.benchmark.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.testing.ServerProcess;
import java.util.stream.Stream;

/** A running server on a kept data folder. */
public interface Database extends AutoCloseable {
  String NAME = "shop";

  ServerProcess server();

  /** A side of a job file, without the table. */
  ObjectNode settings();

  /** Adds rows to the table of that name, which is created if need be. */
  void load(GeneratedTable shape, String name, Stream<Object[]> rows) throws Exception;

  /** Does the housekeeping that the server would otherwise do during a measurement. */
  void settle(String name);

  /** Reads the table into the server's cache. */
  void warm(GeneratedTable shape, String name);

  @Override
  default void close() {
    server().close();
  }
}
