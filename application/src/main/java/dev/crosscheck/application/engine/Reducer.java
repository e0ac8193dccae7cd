package dev.crosscheck.application.engine;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** Judges buckets. It may run on another machine. */
public interface Reducer<S extends Serializable> extends Serializable {
  Reduction<S> start();

  /** One task's work, over any number of buckets. */
  interface Reduction<S> {
    /** Takes all of one bucket's blocks, and gives the blocks to keep. */
    List<byte[]> reduce(Iterator<byte[]> bucket);

    S summary();
  }
}
