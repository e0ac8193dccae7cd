package dev.crosscheck.soak;

import dev.crosscheck.testing.MySqlServer;
import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Debezium's engine, streaming the source into the copies. No broker stands between them. */
final class Pipeline implements AutoCloseable {
  private static final int COMMIT_SECONDS = 10;
  private static final String TOPIC = "soak." + Workload.DATABASE + "." + Workload.TABLE;

  private final List<Copy> copies;
  private final DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine;
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
  private final Set<Long> damaged = new HashSet<>();
  private Map<Long, Fault> faults = Map.of();
  private @Nullable Throwable failure;
  private long offset;
  private boolean streaming;
  private int streamingCommits;
  private int committedFaults;

  Pipeline(MySqlServer source, List<Copy> copies) {
    this.copies = copies;
    engine =
        DebeziumEngine.create(Connect.class)
            .using(settings(source))
            .using(
                (DebeziumEngine.CompletionCallback)
                    (success, message, error) -> fail(new IllegalStateException(message, error)))
            .notifying(
                (events, committer) -> {
                  for (ChangeEvent<SourceRecord, SourceRecord> event : events) {
                    take(event.value());
                    committer.markProcessed(event);
                  }
                  committer.markBatchFinished();
                })
            .build();
    threads.execute(engine);
    Future<?> unused =
        threads.scheduleAtFixedRate(this::commit, COMMIT_SECONDS, COMMIT_SECONDS, TimeUnit.SECONDS);
  }

  private static Properties settings(MySqlServer source) {
    Properties settings = new Properties();
    settings.setProperty("name", "soak");
    settings.setProperty("connector.class", "io.debezium.connector.mysql.MySqlConnector");
    settings.setProperty(
        "offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
    settings.setProperty(
        "schema.history.internal", "io.debezium.relational.history.MemorySchemaHistory");
    settings.setProperty("database.hostname", MySqlServer.HOST);
    settings.setProperty("database.port", Integer.toString(source.port()));
    settings.setProperty("database.user", MySqlServer.ADMIN);
    settings.setProperty("database.password", "");
    settings.setProperty("database.server.id", "7001");
    settings.setProperty("database.include.list", Workload.DATABASE);
    settings.setProperty("topic.prefix", "soak");
    return settings;
  }

  private synchronized void take(SourceRecord record) {
    if (!record.topic().equals(TOPIC)) {
      return;
    }
    // Numbered as in a topic of one partition, where a tombstone takes an offset too.
    SinkRecord event =
        new SinkRecord(
            TOPIC,
            0,
            record.keySchema(),
            record.key(),
            record.valueSchema(),
            record.value(),
            offset++);
    if (event.value() instanceof Struct change) {
      streaming |= !change.getString("op").equals("r");
      try {
        deliver(event, change);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void deliver(SinkRecord event, Struct change) throws IOException {
    long id = ((Struct) event.key()).getInt64("id");
    Fault fault = faults.get(id);
    if (fault != null) {
      damaged.add(id);
    }
    if (fault == Fault.LOST_INSERT || fault == Fault.LOST_UPDATE || fault == Fault.LOST_DELETE) {
      return;
    }
    if (fault == Fault.ALTERED_VALUE || fault == Fault.ALTERED_VALUE_IN_BUSY_ROW) {
      change.getStruct("after").put("note", "altered");
    }
    for (Copy copy : copies) {
      if (fault == Fault.DUPLICATE_THAT_DIFFERS) {
        copy.writeKeepingOldVersion(event);
      } else {
        copy.write(event);
      }
    }
  }

  private synchronized void commit() {
    try {
      for (Copy copy : copies) {
        copy.commit();
      }
      streamingCommits += streaming ? 1 : 0;
      committedFaults = damaged.size();
    } catch (IOException | RuntimeException e) {
      fail(e);
    }
    notifyAll();
  }

  private synchronized void fail(Throwable cause) {
    failure = failure == null ? cause : failure;
    notifyAll();
  }

  /** Waits until the first load is done, and the copies have a history of regular commits. */
  synchronized void awaitSteadyState() throws InterruptedException {
    while (streamingCommits() < 3) {
      wait();
    }
  }

  /** From now on, loses or damages the changes of these keys. */
  synchronized void plant(Map<Long, Fault> planted) {
    faults = planted;
  }

  synchronized void awaitCommittedFaults() throws InterruptedException {
    while (committedFaults < faults.size()) {
      requireRunning();
      wait();
    }
  }

  synchronized int streamingCommits() {
    requireRunning();
    return streamingCommits;
  }

  private void requireRunning() {
    if (failure != null) {
      throw new IllegalStateException("The pipeline stopped", failure);
    }
  }

  @Override
  public void close() throws IOException {
    threads.shutdown();
    if (isRunning()) {
      engine.close();
    }
  }

  private synchronized boolean isRunning() {
    return failure == null;
  }
}
