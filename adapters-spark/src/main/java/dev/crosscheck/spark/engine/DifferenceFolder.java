package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.engine.KeptInMemory;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.spark.runtime.Locations;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.hadoop.SerializableConfiguration;
import org.apache.spark.api.java.JavaRDD;

/**
 * Writes every mismatched key from where it is kept: this process, or the executors. The folder is
 * replaced only once all of its new files are whole.
 */
record DifferenceFolder(SparkRuntime spark, List<Kept> passes) {
  private interface Work<T> extends Serializable {
    T on(Iterator<byte[]> blocks) throws IOException;
  }

  void write(List<Column> key, String location) {
    try {
      Path named = new Path(location);
      FileSystem files = named.getFileSystem(spark.hadoopConfiguration());
      Path folder = files.makeQualified(named);
      Path draft = new Path(folder.getParent(), "." + folder.getName() + ".tmp");
      files.delete(draft, true);
      Set<String> written = writeFiles(key, draft);
      // Tasks that failed or ran twice leave files too.
      for (FileStatus file : files.listStatus(draft)) {
        if (!written.remove(file.getPath().getName())) {
          files.delete(file.getPath(), false);
        }
      }
      if (!written.isEmpty()) {
        throw new IOException("the executors wrote to their own disks");
      }
      files.delete(folder, true);
      if (!files.rename(draft, folder)) {
        throw new IOException("the file system refused to rename " + draft.getName());
      }
    } catch (IOException e) {
      throw new CheckException(
          Locations.withoutLogin(
              "Cannot write %s: %s. Choose an output folder that the driver and the executors can all write to"
                  .formatted(location, e.getMessage())),
          e);
    }
  }

  private Set<String> writeFiles(List<Column> key, Path folder) throws IOException {
    DifferenceFile typed = new DifferenceFile(key.stream().map(DifferenceColumn::of).toList());
    BitSet misfits = new BitSet();
    onEachShare(typed::misfits).forEach(misfits::or);
    DifferenceFile layout = typed.withTextFor(misfits);
    if (isAllInThisProcess()) {
      return new HashSet<>(
          onEachShare(blocks -> layout.write(blocks, folder, spark.hadoopConfiguration())));
    }
    SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
    return new HashSet<>(onEachShare(blocks -> layout.write(blocks, folder, hadoop.get())));
  }

  private boolean isAllInThisProcess() {
    return passes.stream().allMatch(KeptInMemory.class::isInstance);
  }

  private <T> List<T> onEachShare(Work<T> work) throws IOException {
    if (isAllInThisProcess()) {
      List<byte[]> blocks = new ArrayList<>();
      passes.forEach(kept -> kept.blocks(Channel.MISMATCHES).forEachRemaining(blocks::add));
      return List.of(work.on(blocks.iterator()));
    }
    return SparkJobs.run(
        spark.session(),
        session ->
            passes.stream()
                .map(kept -> KeptOnExecutors.partitions(session, kept, Channel.MISMATCHES))
                .reduce(JavaRDD::union)
                .orElseThrow()
                .mapPartitions(blocks -> List.of(work.on(blocks)).iterator())
                .collect());
  }
}
