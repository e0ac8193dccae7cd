package dev.crosscheck.domain.encoding;

/** The first byte of an encoded value. */
final class Tag {
  static final int NULL = 0;
  static final int JSON_NULL = 1;
  static final int FALSE = 2;
  static final int TRUE = 3;
  static final int SMALL_DECIMAL = 4;
  static final int LARGE_DECIMAL = 5;
  static final int FLOAT32 = 6;
  static final int FLOAT64 = 7;
  static final int TEXT = 8;
  static final int JSON = 9;
  static final int BYTES = 10;
  static final int OBJECT_ID = 11;
  static final int UUID = 12;
  static final int DATE = 13;
  static final int TIMESTAMP = 14;
  static final int OFF_CALENDAR = 15;
  static final int TIME = 16;
  static final int INTERVAL = 17;
  static final int ARRAY = 18;
  static final int STRUCT = 19;
  static final int TAGGED = 20;

  /** An integer's tag is this plus its length in bytes, or minus it if negative. */
  static final int INTEGER = 40;

  private Tag() {}
}
