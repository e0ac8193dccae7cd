package dev.crosscheck.soak;

import java.util.Map;
import java.util.TreeMap;

/** What the pipeline is made to do to a key, and what a check must then call it. */
enum Fault {
  LOST_INSERT("missingInTarget"),
  LOST_UPDATE("different"),
  LOST_DELETE("extraInTarget"),
  DUPLICATE_THAT_DIFFERS("duplicate"),
  ALTERED_VALUE("different"),
  /** The row's other columns keep changing, which must not pass for lag. */
  ALTERED_VALUE_IN_BUSY_ROW("different");

  final String kind;

  Fault(String kind) {
    this.kind = kind;
  }

  /** 100 keys spread over the table: 20 of each of the first four faults, 10 of each other. */
  static Map<Long, Fault> spreadOver(int rows) {
    Map<Long, Fault> faults = new TreeMap<>();
    for (int i = 1; i <= 100; i++) {
      Fault fault = i % 10 == 0 ? ALTERED_VALUE_IN_BUSY_ROW : values()[(i - 1) % 5];
      faults.put((long) i * (rows / 100), fault);
    }
    return faults;
  }
}
