package dev.crosscheck.application.engine;

/** The kinds of block that a pass keeps. */
public enum Channel {
  /** The keys that still have no verdict. */
  KEYS(1),
  /** The same keys, each with what was seen of it. */
  HISTORIES(2),
  /** Final mismatches, for the {@code differences} reporter. */
  MISMATCHES(3);

  private final int address;

  Channel(int address) {
    this.address = address;
  }

  public int address() {
    return address;
  }

  public boolean holds(byte[] block) {
    return Blocks.address(block) == address;
  }
}
