package dev.crosscheck.application.engine;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import java.io.Serializable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Runs a check on this process's threads, with no Spark. It holds some 30 bytes for each row, and
 * the whole of each row that differs.
 */
public final class InMemoryEngine implements ComparisonEngine {
  private final Digester digester;
  private final int threads;
  private final MemoryBudget budget;

  public InMemoryEngine() {
    this(
        InMemoryEngine::sha256,
        Runtime.getRuntime().availableProcessors(),
        new MemoryBudget(Long.MAX_VALUE));
  }

  /** A pass that outgrows the budget ends in {@link MemoryBudget.Exceeded}. */
  public InMemoryEngine(Digester digester, int threads, MemoryBudget budget) {
    this.digester = digester;
    this.threads = threads;
    this.budget = budget;
  }

  @Override
  public Digester digester() {
    return digester;
  }

  @Override
  public SqlCompiler sqlCompiler() {
    return (sql, columns) -> {
      throw new CheckException("the in-memory engine runs no Spark SQL; use the Spark engine");
    };
  }

  @Override
  public void writeDifferences(List<Column> key, List<Kept> passes, String folder) {
    throw new CheckException("The in-memory engine writes no differences; use the Spark engine");
  }

  @Override
  public <S extends Serializable> PassOutcome<S> run(Pass<S> pass, Progress progress) {
    MemoryBudget.Lease lease = budget.new Lease(pass.expectedBytes());
    try {
      Queue<Queue<byte[]>> buckets = read(pass.feeds(), progress, lease);
      List<byte[]> kept = Collections.synchronizedList(new ArrayList<>());
      Callable<S> reduction = () -> reduce(pass.reducer().start(), buckets, kept, lease);
      List<S> summaries = Workers.runAll(Collections.nCopies(threads, reduction), threads);
      lease.shrinkToUse();
      return new PassOutcome<>(summaries, new KeptInMemory(kept, lease::release), threads);
    } catch (RuntimeException | Error e) {
      lease.release();
      throw e;
    }
  }

  private Queue<Queue<byte[]>> read(List<Feed> feeds, Progress progress, MemoryBudget.Lease lease) {
    Map<Integer, Queue<byte[]>> buckets = new ConcurrentHashMap<>();
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (Feed feed : feeds) {
      for (Supplier<BlockCursor> task : tasksOf(feed, progress)) {
        tasks.add(
            () -> {
              try (BlockCursor blocks = task.get()) {
                for (byte[] block = blocks.next(); block != null; block = blocks.next()) {
                  lease.use(block.length);
                  buckets
                      .computeIfAbsent(Blocks.address(block), b -> new ConcurrentLinkedQueue<>())
                      .add(block);
                }
              }
              return true;
            });
      }
    }
    var unused = Workers.runAll(tasks, threads);
    return new ConcurrentLinkedQueue<>(buckets.values());
  }

  private List<Supplier<BlockCursor>> tasksOf(Feed feed, Progress progress) {
    List<Supplier<BlockCursor>> tasks = new ArrayList<>();
    if (feed instanceof Feed.OfSplits scan) {
      scan.splits().forEach(split -> tasks.add(() -> scan.task().open(split, progress)));
    } else if (feed instanceof Feed.OfKept earlier) {
      List<byte[]> blocks = new ArrayList<>();
      earlier.kept().blocks(earlier.channel()).forEachRemaining(blocks::add);
      int count = Math.min(blocks.size(), Math.min(threads, earlier.maxTasks()));
      for (int i = 0; i < count; i++) {
        List<byte[]> share =
            blocks.subList(blocks.size() * i / count, blocks.size() * (i + 1) / count);
        tasks.add(() -> earlier.task().open(share.iterator(), progress));
      }
    }
    return tasks;
  }

  private static <S> S reduce(
      Reducer.Reduction<S> reduction,
      Queue<Queue<byte[]>> buckets,
      List<byte[]> kept,
      MemoryBudget.Lease lease) {
    for (Queue<byte[]> bucket = buckets.poll(); bucket != null; bucket = buckets.poll()) {
      if (Thread.interrupted()) {
        throw CheckException.interrupted();
      }
      List<byte[]> output = reduction.reduce(bucket.iterator());
      lease.use(bytesOf(output) - bytesOf(bucket));
      bucket.clear();
      kept.addAll(output);
    }
    return reduction.summary();
  }

  private static long bytesOf(Collection<byte[]> blocks) {
    return blocks.stream().mapToLong(block -> block.length).sum();
  }

  private static Digest sha256(byte[] bytes, int length) {
    try {
      MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
      sha256.update(bytes, 0, length);
      return Digest.readFrom(new ByteReader(sha256.digest(), 0));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
