package dev.crosscheck.domain.result;

/** Consecutive integer keys that are all missing in the target, both ends included. */
public record Gap(String column, long first, long last) {
  public long keys() {
    return last - first + 1;
  }
}
