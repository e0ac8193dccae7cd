package dev.crosscheck.application.read;

import dev.crosscheck.application.block.BucketWriter;
import dev.crosscheck.application.block.Bucketing;
import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.EntryProducer;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.tally.KeySpelling;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the keys of one file into the forms by which rows pair. Where a listed value has several
 * readings, each is checked: one too many finds nothing, but one too few hides a mismatch.
 *
 * @param file the file's name
 * @param spelledAs the side whose stored values the file holds
 * @param translated whether an earlier check wrote the keys, after its translators
 */
record ListedKeyTask(
    String file,
    boolean typedByHand,
    boolean translated,
    Role spelledAs,
    List<ColumnPair> key,
    boolean showKeys,
    Bucketing bucketing)
    implements Feed.Task<Split> {

  private static final List<ColumnType> SPELLED_AS_TEXT =
      Stream.of(Family.OBJECT_ID, Family.UUID, Family.DECIMAL, Family.TIMESTAMP)
          .map(ColumnType::of)
          .toList();

  @Override
  public BlockCursor open(Split split, Progress progress) {
    RowCursor rows = split.open();
    ByteWriter noHistory = new ByteWriter();
    Value[] forms = new Value[key.size()];
    return new EntryProducer(bucketing) {
      @Override
      protected boolean produce(BucketWriter out) {
        if (!rows.next()) {
          return false;
        }
        combine(0, Entry.WANTED, out);
        return true;
      }

      private void combine(int column, int flags, BucketWriter out) {
        if (column == forms.length) {
          out.add(flags, KeyBytes.of(Arrays.asList(forms)), noHistory);
          return;
        }
        List<Value> readings = readings(key.get(column), rows.get(column));
        // The target's spelling is only a second guess, which need not fit.
        if (readings.isEmpty() && spelledAs == Role.SOURCE) {
          throw doesNotConvert(key.get(column), rows.get(column), rows.line());
        }
        for (int i = 0; i < readings.size(); i++) {
          forms[column] = readings.get(i);
          combine(column + 1, i == 0 ? flags : flags | Entry.GUESSED, out);
        }
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** The key forms that a cell may stand for, the likeliest first. */
  private List<Value> readings(ColumnPair pair, Value listed) {
    Value literal = pair.rule().keyForm(listed);
    List<Value> readings = new ArrayList<>(2);
    Value encoded = translated ? KeySpelling.read(listed) : null;
    if (encoded != null) {
      readings.add(encoded);
    }
    if (translated || (pair.isConcealed() && pair.shown(listed).equals(listed))) {
      readings.add(literal);
    }
    Value ofSide = translated ? null : asStored(pair, listed);
    if (ofSide != null) {
      readings.add(ofSide);
    }
    if (typedByHand && listed instanceof Value.Text text) {
      HandSpelling.otherUnicodeForms(text).stream()
          .map(form -> asStored(pair, form))
          .filter(Objects::nonNull)
          .forEach(readings::add);
    }
    if (pair.rule().common().is(Family.ANY) && literal instanceof Value.Text) {
      SPELLED_AS_TEXT.stream()
          .map(type -> Conversion.toward(type, literal))
          .filter(other -> !other.equals(literal))
          .forEach(readings::add);
    }
    return readings;
  }

  private @Nullable Value asStored(ColumnPair pair, Value listed) {
    SideColumn column = pair.on(spelledAs);
    ColumnType type = typeOf(pair);
    Value spelled =
        typedByHand && listed instanceof Value.Text text ? HandSpelling.read(text, type) : listed;
    if (spelled == null) {
      return null;
    }
    Value stored = Conversion.toward(type, spelled);
    if (ValueTypes.holds(type, stored) || column.type().is(Family.ANY)) {
      return pair.rule().keyForm(column.translate(stored));
    }
    // The list may have it in the target's way: a time as a number, say.
    Value form = pair.rule().keyForm(listed);
    return column.isAsStored() && ValueTypes.holds(pair.rule().common(), form) ? form : null;
  }

  private ColumnType typeOf(ColumnPair pair) {
    ColumnType stored = pair.on(spelledAs).storedType();
    return stored.is(Family.ANY) ? pair.rule().common() : stored;
  }

  private CheckException doesNotConvert(ColumnPair pair, Value listed, long line) {
    return new CheckException(
        "%s lists a value for '%s' that is not of the type %s. Write numbers with all their digits and dates as 2024-03-01, or remove the line%s"
            .formatted(
                line > 0 ? "Line " + line + " of " + file : file,
                pair.name(),
                typeOf(pair).name(),
                showKeys && !pair.isConcealed() ? ": key " + ValueText.of(listed) : ""));
  }
}
