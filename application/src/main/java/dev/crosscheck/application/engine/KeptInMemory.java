package dev.crosscheck.application.engine;

import java.util.Iterator;
import java.util.List;

/** Blocks in this process's heap. */
public final class KeptInMemory implements Kept {
  private final List<byte[]> all;
  private final Runnable onRelease;

  /** Takes the list over, and empties it when released. */
  public KeptInMemory(List<byte[]> all, Runnable onRelease) {
    this.all = all;
    this.onRelease = onRelease;
  }

  @Override
  public Iterator<byte[]> blocks(Channel channel) {
    return all.stream().filter(channel::holds).iterator();
  }

  @Override
  public void release() {
    all.clear();
    onRelease.run();
  }
}
