package dev.crosscheck.domain.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Gives the lower-case hex digest of the salt and the value's UTF-8 text, or of its bytes. */
record HashTranslator(String algorithm, Secret salt) implements Concealer {

  @Override
  public ColumnType resultType(ColumnType input) {
    var unused = newDigest();
    return ColumnType.of(ColumnType.Family.TEXT);
  }

  @Override
  public Value apply(Value value, ColumnType input) {
    if (value == Value.NULL) {
      return value;
    }
    MessageDigest digest = newDigest();
    digest.update(salt.reveal().getBytes(UTF_8));
    digest.update(
        value instanceof Value.ByteString own && !(value instanceof Value.ObjectId)
            ? own.bytes()
            : PlainText.of(value, input).getBytes(UTF_8));
    return Value.text(HexFormat.of().formatHex(digest.digest()));
  }

  @Override
  public Value conceal(Value value) {
    boolean hashed =
        value instanceof Value.Text text
            && text.bytes().length == 2 * newDigest().getDigestLength()
            && text.string().chars().allMatch(HexFormat::isHexDigit);
    return hashed ? value : apply(value, ValueTypes.ANY);
  }

  private MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new CheckException(
          "there is no hash algorithm '" + algorithm + "'; use SHA-256, SHA-512, SHA-1 or MD5", e);
    }
  }
}
