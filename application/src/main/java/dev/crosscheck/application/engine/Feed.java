package dev.crosscheck.application.engine;

import dev.crosscheck.application.table.Split;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** Tasks that each give blocks. */
public sealed interface Feed {
  /** A task for each split. */
  record OfSplits(List<Split> splits, Task<Split> task) implements Feed {}

  /** At most so many tasks, which share out what an earlier pass kept. */
  record OfKept(Kept kept, Channel channel, int maxTasks, Task<Iterator<byte[]>> task)
      implements Feed {}

  /** Work that may run on another machine. */
  interface Task<I> extends Serializable {
    BlockCursor open(I input, Progress progress);
  }
}
