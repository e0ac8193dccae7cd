package dev.crosscheck.spark.mongodb;

import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The BSON values that a value from either side may be stored as. */
final class Spellings {
  private static final int UUID_BYTES = 16;

  private Spellings() {}

  static List<BsonValue> of(Value value) {
    List<BsonValue> spellings = new ArrayList<>();
    if (value == Value.NULL) {
      spellings.add(BsonNull.VALUE);
    } else if (value instanceof Value.Text text) {
      addText(text.string(), spellings);
    } else if (value instanceof Value.ObjectId id) {
      spellings.add(new BsonObjectId(new ObjectId(id.bytes())));
    } else if (value instanceof Value.Uuid uuid) {
      spellings.add(new BsonBinary(uuid.value()));
      spellings.add(new BsonBinary(new BsonBinary(uuid.value()).getData()));
    } else if (value instanceof Value.Bytes bytes) {
      spellings.add(new BsonBinary(bytes.bytes()));
      if (bytes.bytes().length == UUID_BYTES) {
        spellings.add(new BsonBinary(BsonBinarySubType.UUID_STANDARD, bytes.bytes()));
      }
    } else if (value instanceof Value.Bool bool) {
      spellings.add(BsonBoolean.valueOf(bool.value()));
    } else if (value instanceof Value.Tagged tagged) {
      addTagged(tagged, spellings);
    } else if (value instanceof Value.Float64 number) {
      spellings.add(new BsonDouble(number.value()));
    }
    addNumber(Numbers.finite(value), spellings);
    if (TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at
        && Math.abs(at.epochSecond()) < Long.MAX_VALUE / 1000) {
      spellings.add(new BsonDateTime(at.epochSecond() * 1000 + at.nano() / 1_000_000));
    }
    return spellings;
  }

  private static void addText(String text, List<BsonValue> spellings) {
    spellings.add(new BsonString(text));
    if (ObjectId.isValid(text)) {
      spellings.add(new BsonObjectId(new ObjectId(text)));
    }
    if (Conversion.toward(ColumnType.of(ColumnType.Family.UUID), Value.text(text))
        instanceof Value.Uuid uuid) {
      spellings.add(new BsonBinary(uuid.value()));
    }
    if (List.of("NaN", "Infinity", "-Infinity").contains(text)) {
      spellings.add(new BsonDouble(Double.parseDouble(text)));
    }
    addNumber(Numbers.parse(text), spellings);
  }

  // Other tags mark a value that did not convert to the key's type, and hold it as it was read.
  private static void addTagged(Value.Tagged tagged, List<BsonValue> spellings) {
    if (tagged.tag().matches(BsonValues.BINARY_TAG + "\\d+")
        && tagged.content() instanceof Value.Bytes bytes) {
      byte subtype =
          (byte) Integer.parseInt(tagged.tag().substring(BsonValues.BINARY_TAG.length()));
      spellings.add(new BsonBinary(subtype, bytes.bytes()));
    } else {
      spellings.addAll(of(tagged.content()));
    }
  }

  // The server compares numbers of all types exactly, so 0.1 must be asked for as a double too.
  private static void addNumber(@Nullable BigDecimal number, List<BsonValue> spellings) {
    if (number == null) {
      return;
    }
    double nearest = number.doubleValue();
    boolean exact = Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(number) == 0;
    if (Value.number(number) instanceof Value.Int whole) {
      spellings.add(new BsonInt64(whole.value()));
    } else {
      decimal(number).ifPresent(spellings::add);
      exact = false;
    }
    if (!exact) {
      spellings.add(new BsonDouble(nearest));
    }
  }

  private static Optional<BsonValue> decimal(BigDecimal number) {
    try {
      return Optional.of(new BsonDecimal128(new Decimal128(number.stripTrailingZeros())));
    } catch (NumberFormatException tooLongToBeStored) {
      return Optional.empty();
    }
  }
}
