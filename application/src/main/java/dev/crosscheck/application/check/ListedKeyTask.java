package dev.crosscheck.application.check;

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
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Turns the keys of one file into the forms by which rows pair.
 *
 * @param file the file's name
 * @param translated whether an earlier check wrote the keys, after its translators
 */
record ListedKeyTask(
    String file,
    boolean typedByHand,
    boolean translated,
    List<ColumnPair> key,
    boolean showKeys,
    Bucketing bucketing)
    implements Feed.Task<Split> {

  private static final List<ColumnType> SPELLED_AS_TEXT =
      Stream.of(Family.OBJECT_ID, Family.UUID, Family.DECIMAL).map(ColumnType::of).toList();

  @Override
  public BlockCursor open(Split split, Progress progress) {
    RowCursor rows = split.open();
    ByteWriter noHistory = new ByteWriter();
    return new EntryProducer(bucketing) {
      @Override
      protected boolean produce(BucketWriter out) {
        if (!rows.next()) {
          return false;
        }
        List<Value> forms = new ArrayList<>(key.size());
        for (int i = 0; i < key.size(); i++) {
          forms.add(keyForm(key.get(i), rows.get(i)));
        }
        out.add(Entry.WANTED, KeyBytes.of(forms), noHistory);
        addGuesses(forms, 0, guess -> out.add(Entry.WANTED | Entry.GUESSED, guess, noHistory));
        return true;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  private Value keyForm(ColumnPair pair, Value listed) {
    if (translated) {
      return pair.rule().keyForm(listed);
    }
    SideColumn column = pair.source();
    ColumnType type =
        column.storedType().is(Family.ANY) ? pair.rule().common() : column.storedType();
    boolean isHashAlready = pair.isConcealed() && pair.shown(listed).equals(listed);
    if (isHashAlready) {
      return pair.rule().keyForm(listed);
    }
    Value spelled =
        typedByHand && listed instanceof Value.Text text ? HandSpelling.read(text, type) : listed;
    Value stored = spelled == null ? listed : Conversion.toward(type, spelled);
    if (spelled != null && (ValueTypes.holds(type, stored) || column.type().is(Family.ANY))) {
      return pair.rule().keyForm(column.translate(stored));
    }
    // The target may hold it in its own way: a time as a number, say.
    Value form = pair.rule().keyForm(listed);
    if (spelled != null && column.isAsStored() && ValueTypes.holds(pair.rule().common(), form)) {
      return form;
    }
    throw new CheckException(
        "%s lists a value for '%s' that is not %s. Write numbers with all their digits and dates as 2024-03-01, or remove the line%s"
            .formatted(
                file,
                pair.name(),
                type.name(),
                showKeys && !pair.isConcealed() ? ": key " + ValueText.of(listed) : ""));
  }

  /** Between two collections, a listed text may stand for an ObjectId, a UUID or a number. */
  private void addGuesses(List<Value> forms, int from, Consumer<KeyBytes> guesses) {
    for (int i = from; i < key.size(); i++) {
      if (key.get(i).rule().common().is(Family.ANY) && forms.get(i) instanceof Value.Text text) {
        for (ColumnType type : SPELLED_AS_TEXT) {
          Value other = Conversion.toward(type, text);
          if (!other.equals(text)) {
            List<Value> guess = new ArrayList<>(forms);
            guess.set(i, other);
            guesses.accept(KeyBytes.of(guess));
            addGuesses(guess, i + 1, guesses);
          }
        }
      }
    }
  }
}
