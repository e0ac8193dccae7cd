package dev.crosscheck.spark.engine;

import static org.apache.spark.sql.functions.expr;

import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.engine.KeptInMemory;
import dev.crosscheck.application.engine.Pass;
import dev.crosscheck.application.engine.PassOutcome;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.engine.Reducer;
import dev.crosscheck.application.table.Split;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** One pass as a Spark query: the feeds' blocks, shuffled and sorted by bucket, then reduced. */
final class SparkPass {
  private static final String BUCKET = "substring(value, 1, " + Blocks.HEADER_BYTES + ")";
  private static final long BYTES_PER_TASK = 64 << 20;
  private static final int MOST_TASKS = 4096;

  // So little is safer on the driver, where losing an executor during a wait for lag cannot hurt
  // it.
  private static final long BYTES_BROUGHT_TO_THE_DRIVER = 8 << 20;

  private SparkPass() {}

  static <S extends Serializable> PassOutcome<S> run(
      SparkSession session, Pass<S> pass, Progress listener) {
    int slots = session.sparkContext().defaultParallelism();
    int tasks = (int) Math.min(MOST_TASKS, Math.max(slots, pass.expectedBytes() / BYTES_PER_TASK));
    Reducer<S> reducer = pass.reducer();
    TaskProgress progress = new TaskProgress(session.sparkContext(), listener);
    try {
      Dataset<byte[]> reduced =
          read(session, pass.feeds(), progress)
              .repartition(tasks, expr(BUCKET))
              .sortWithinPartitions(expr(BUCKET))
              .mapPartitions(
                  (MapPartitionsFunction<byte[], byte[]>)
                      blocks -> TaskBlocks.of(() -> new BucketReduction<>(reducer, blocks)),
                  Encoders.BINARY());
      return keep(reduced.toJavaRDD(), session);
    } finally {
      progress.detach();
    }
  }

  private static Dataset<byte[]> read(
      SparkSession session, List<Feed> feeds, TaskProgress progress) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
    @SuppressWarnings("unchecked")
    JavaRDD<byte[]>[] parts = (JavaRDD<byte[]>[]) new JavaRDD<?>[feeds.size()];
    Arrays.setAll(parts, i -> blocks(session, feeds.get(i), progress));
    return session.createDataset(context.union(parts).rdd(), Encoders.BINARY());
  }

  private static JavaRDD<byte[]> blocks(SparkSession session, Feed feed, TaskProgress progress) {
    if (feed instanceof Feed.OfKept earlier) {
      Feed.Task<Iterator<byte[]>> task = earlier.task();
      return KeptOnExecutors.partitions(session, earlier.kept(), earlier.channel())
          .coalesce(earlier.maxTasks())
          .mapPartitions(blocks -> TaskBlocks.of(() -> task.open(blocks, progress)));
    }
    Feed.Task<Split> task = ((Feed.OfSplits) feed).task();
    List<byte[]> splits =
        ((Feed.OfSplits) feed).splits().stream().map(s -> Frozen.freeze(new byte[0], s)).toList();
    return JavaSparkContext.fromSparkContext(session.sparkContext())
        .parallelize(splits, Math.max(1, splits.size()))
        .flatMap(split -> TaskBlocks.of(() -> task.open((Split) Frozen.thaw(split, 0), progress)));
  }

  /**
   * Stores the verdicts and cuts their lineage before anything is counted. A task that ran again
   * would read a live table again, and could disagree with what was counted.
   */
  private static <S> PassOutcome<S> keep(JavaRDD<byte[]> reduced, SparkSession session) {
    JavaRDD<byte[]> stored = reduced.map(block -> block).persist(StorageLevel.DISK_ONLY());
    Kept kept = new KeptOnExecutors(stored);
    try {
      var unusedSelf = stored.rdd().localCheckpoint();
      var unusedCount = stored.count();
      List<BucketReduction.Summary<S>> summaries =
          stored.filter(BucketReduction::isSummary).collect().stream()
              .map(BucketReduction::<S>summaryIn)
              .toList();
      long keptBytes = summaries.stream().mapToLong(BucketReduction.Summary::keptBytes).sum();
      if (keptBytes <= BYTES_BROUGHT_TO_THE_DRIVER) {
        List<byte[]> blocks = new ArrayList<>();
        if (keptBytes > 0) {
          blocks.addAll(stored.filter(block -> !BucketReduction.isSummary(block)).collect());
        }
        kept.release();
        kept = new KeptInMemory(blocks, () -> {});
      }
      return new PassOutcome<>(
          summaries.stream().map(BucketReduction.Summary::found).toList(),
          kept,
          session.sparkContext().defaultParallelism());
    } catch (Exception e) {
      kept.release();
      throw e;
    }
  }
}
