package dev.crosscheck.application.engine;

/** The heap that passes in this process may fill with blocks, shared by the jobs of a run. */
public final class MemoryBudget {
  private long free;

  public MemoryBudget(long bytes) {
    free = bytes;
  }

  /** A pass needs more than is free. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** One pass's part of the budget, which grows with its use. */
  final class Lease {
    private long reserved;
    private long used;

    Lease(long expectedBytes) {
      reserve(expectedBytes);
    }

    /** Notes bytes taken, or with a negative number given up. */
    synchronized void use(long bytes) {
      used += bytes;
      if (used > reserved) {
        reserve(used);
      }
    }

    synchronized void shrinkToUse() {
      reserve(used);
    }

    synchronized void release() {
      used = 0;
      reserve(0);
    }

    private void reserve(long bytes) {
      take(bytes - reserved);
      reserved = bytes;
    }
  }

  private synchronized void take(long bytes) {
    if (bytes > free) {
      throw new Exceeded();
    }
    free -= bytes;
  }
}
