package dev.crosscheck.benchmark.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;

/** Repeatable noise: MySQL's {@code CRC32} and {@code SHA2} of a number. */
public final class Noise {
  private Noise() {}

  public static int below(int bound, long number) {
    return (int) (crc32(number) % bound);
  }

  static long crc32(long number) {
    var crc = new CRC32();
    crc.update(digits(number));
    return crc.getValue();
  }

  static String hex(String algorithm, int length, long number) {
    byte[] digest = DigestUtils.getDigest(algorithm).digest(digits(number));
    return HexFormat.of().formatHex(digest, 0, (length + 1) / 2).substring(0, length);
  }

  private static byte[] digits(long number) {
    return Long.toString(number).getBytes(US_ASCII);
  }
}
