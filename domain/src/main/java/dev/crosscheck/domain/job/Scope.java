package dev.crosscheck.domain.job;

import dev.crosscheck.domain.error.CheckException;
import java.time.Instant;

/** Which keys a check covers. Each is then read on both sides, wherever its row lies. */
public sealed interface Scope {
  /** The {@code scanType} of job files and results. */
  String scanType();

  record AllRows() implements Scope {
    @Override
    public String scanType() {
      return "fullscan";
    }
  }

  /** The keys in a file or folder, given as a path or a Hadoop URI. */
  record ListedKeys(String path) implements Scope {
    @Override
    public String scanType() {
      return "keybased";
    }
  }

  record Newest(int rows) implements Scope {
    public Newest {
      if (rows < 1 || rows > 1_000_000) {
        throw new CheckException(
            "mode.limitNumber is "
                + rows
                + ", but must be from 1 to 1,000,000; for more rows use incremental or fullscan");
      }
    }

    @Override
    public String scanType() {
      return "limit";
    }
  }

  record ChangedSince(String column, Instant since) implements Scope {
    @Override
    public String scanType() {
      return "incremental";
    }
  }
}
