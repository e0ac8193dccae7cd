package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.application.engine.Kept;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** Blocks on the executors' disks. */
record KeptOnExecutors(JavaRDD<byte[]> all) implements Kept {
  private static final int BYTES_PER_PARTITION = 8 << 20;

  /** One channel's blocks as Spark's partitions, wherever they were kept. */
  static JavaRDD<byte[]> partitions(SparkSession session, Kept kept, Channel channel) {
    if (kept instanceof KeptOnExecutors distributed) {
      return distributed.all.filter(channel::holds);
    }
    List<byte[]> blocks = new ArrayList<>();
    kept.blocks(channel).forEachRemaining(blocks::add);
    JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
    long bytes = blocks.stream().mapToLong(block -> block.length).sum();
    long partitions = Math.max(context.defaultParallelism(), bytes / BYTES_PER_PARTITION);
    return context.parallelize(blocks, (int) Math.max(1, Math.min(blocks.size(), partitions)));
  }

  @Override
  public Iterator<byte[]> blocks(Channel channel) {
    return all.filter(channel::holds).toLocalIterator();
  }

  @Override
  public void release() {
    if (!all.context().isStopped()) {
      all.unpersist(/* blocking= */ false);
    }
  }
}
