package dev.crosscheck.benchmark;

import java.util.Locale;

/** The interfaces through which users call Crosscheck. */
enum Via {
  LAUNCHER,
  /** The launcher, with every pass on Spark however small it is. */
  SPARK,
  SUBMIT,
  /** A plain Java program with the in-memory engine. */
  LIBRARY;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
