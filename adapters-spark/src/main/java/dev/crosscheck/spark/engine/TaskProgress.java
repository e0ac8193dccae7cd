package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.Progress;
import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;

/**
 * Brings tasks' progress to the driver: at once from tasks in its own process, and from others when
 * they end.
 */
final class TaskProgress implements Progress, Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<String, Progress> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final LongAccumulator remoteRows = new Forwarding(id);

  /** Spark merges each ended task's count into the driver's copy. */
  private static final class Forwarding extends LongAccumulator {
    private static final long serialVersionUID = 1;
    private final String listener;

    Forwarding(String listener) {
      this.listener = listener;
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
      IN_THIS_PROCESS.getOrDefault(listener, SILENT).advance(other.value());
    }
  }

  TaskProgress(SparkContext context, Progress listener) {
    context.register(remoteRows);
    IN_THIS_PROCESS.put(id, listener);
  }

  @Override
  public void advance(long rows) {
    Progress listener = IN_THIS_PROCESS.get(id);
    if (listener != null) {
      listener.advance(rows);
    } else {
      remoteRows.add(rows);
    }
  }

  void detach() {
    IN_THIS_PROCESS.remove(id);
  }
}
