package dev.crosscheck.benchmark.data;

/** The faults planted in every copy: 50 lost rows and 100 altered ones in 5,000,000. */
public final class Faults {
  private Faults() {}

  public static boolean isLost(long number) {
    return number % 100_003 == 7;
  }

  public static boolean isAltered(long number) {
    return number % 50_021 == 3;
  }
}
