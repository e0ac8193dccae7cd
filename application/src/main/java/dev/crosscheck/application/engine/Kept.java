package dev.crosscheck.application.engine;

import java.util.Iterator;

/** The blocks that a pass kept, wherever they are, until they are released. */
public interface Kept {
  /** Brings the blocks to this process, a few at a time. */
  Iterator<byte[]> blocks(Channel channel);

  void release();
}
