package dev.crosscheck.spark.engine;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.engine.Digester;
import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.engine.MemoryBudget;
import dev.crosscheck.application.engine.Pass;
import dev.crosscheck.application.engine.PassOutcome;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs passes as Spark jobs. Where Spark would run in this process anyway, a pass whose blocks fit
 * a share of the heap runs on plain threads instead, and spares Spark's start-up and shuffle.
 */
public final class SparkEngine implements ComparisonEngine {
  private static final String IN_PROCESS_BYTES = "spark.crosscheck.inProcessBytes";
  private static final Hasher128 XXH3 = Hashing.xxh3_128();

  private final SparkRuntime spark;
  private final @Nullable InMemoryEngine inProcess;

  public SparkEngine(SparkRuntime spark) {
    this.spark = spark;
    long budget = spark.isLocal() ? inProcessBytes(spark) : 0;
    this.inProcess =
        budget == 0
            ? null
            : new InMemoryEngine(digester(), spark.localThreads(), new MemoryBudget(budget));
  }

  @Override
  public Digester digester() {
    return SparkEngine::xxh3;
  }

  @Override
  public SqlCompiler sqlCompiler() {
    return (sql, columns) -> CatalystExpression.compile(spark.session(), sql, columns);
  }

  @Override
  public <S extends Serializable> PassOutcome<S> run(Pass<S> pass, Progress progress) {
    if (inProcess != null) {
      try {
        return inProcess.run(pass, progress);
      } catch (MemoryBudget.Exceeded tooLarge) {
        progress.restart(); // Known before any row is read, unless the estimate was far too low.
      }
    }
    return SparkJobs.run(spark.session(), session -> SparkPass.run(session, pass, progress));
  }

  @Override
  public void writeDifferences(List<Column> key, List<Kept> passes, String folder) {
    new DifferenceFolder(spark, passes).write(key, folder);
  }

  private static long inProcessBytes(SparkRuntime spark) {
    String setting = spark.settings().get(IN_PROCESS_BYTES);
    if (setting != null && !setting.matches("\\d{1,18}")) {
      throw new CheckException(IN_PROCESS_BYTES + " is '" + setting + "'; give a number of bytes");
    }
    return setting == null ? Runtime.getRuntime().maxMemory() / 3 : Long.parseLong(setting);
  }

  private static Digest xxh3(byte[] bytes, int length) {
    HashValue128 hash = XXH3.hashBytesTo128Bits(bytes, 0, length);
    return new Digest(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }
}
