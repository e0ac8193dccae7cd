package dev.crosscheck.spark.files;

import dev.crosscheck.application.table.KeyFiles.KeyFile;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.shaded.org.apache.orc.OrcFile;
import org.apache.iceberg.shaded.org.apache.orc.Reader;
import org.apache.iceberg.shaded.org.apache.orc.RecordReader;
import org.apache.iceberg.shaded.org.apache.orc.TypeDescription;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** The keys in one stripe of an ORC file. */
record OrcKeys(
    KeySource file,
    List<Integer> places,
    List<OrcDecoding> decodings,
    boolean convertDates,
    long start,
    long length)
    implements Split {

  static KeyFile open(KeySource file, KeyColumns key) throws IOException {
    try (Reader orc = reader(file, false)) {
      TypeDescription schema = orc.getSchema();
      List<String> names = schema.getFieldNames();
      List<Integer> places = key.placesAmong(names);
      List<OrcDecoding> decodings = new ArrayList<>();
      for (int place : places) {
        TypeDescription type = schema.getChildren().get(place);
        decodings.add(
            OrcDecoding.of(type).orElseThrow(() -> key.unreadable(names.get(place), type)));
      }
      // Iceberg writes Gregorian dates, yet marks its files with ORC's default, the Julian
      // calendar.
      boolean convertDates = schema.getChildren().get(0).getAttributeValue("iceberg.id") == null;
      return new KeyFile(
          file.name(),
          decodings.stream().map(OrcDecoding::type).toList(),
          false,
          KeyColumns.areOfDifferences(names),
          orc.getNumberOfRows(),
          orc.getStripes().stream()
              .<Split>map(
                  stripe ->
                      new OrcKeys(
                          file,
                          places,
                          decodings,
                          convertDates,
                          stripe.getOffset(),
                          stripe.getLength()))
              .toList());
    }
  }

  @Override
  public RowCursor open() {
    return new KeyCursor(file, () -> new Rows(reader(file, convertDates), this));
  }

  private static Reader reader(KeySource file, boolean convertDates) throws IOException {
    return OrcFile.createReader(
        new Path(file.location().startsWith("/") ? "file:" + file.location() : file.location()),
        OrcFile.readerOptions(Objects.requireNonNull(file.hadoop()).getConf())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(convertDates));
  }

  private static final class Rows implements KeyCursor.Rows {
    private final OrcKeys keys;
    private final Reader file;
    private final RecordReader batches;
    private final VectorizedRowBatch batch;
    private int row;

    Rows(Reader file, OrcKeys keys) throws IOException {
      this.file = file;
      this.keys = keys;
      TypeDescription schema = file.getSchema();
      boolean[] wanted = new boolean[schema.getMaximumId() + 1];
      wanted[0] = true;
      keys.places.forEach(place -> wanted[schema.getChildren().get(place).getId()] = true);
      batches = file.rows(file.options().include(wanted).range(keys.start, keys.length));
      batch = schema.createRowBatch();
    }

    @Override
    public boolean next() throws IOException {
      if (++row < batch.size) {
        return true;
      }
      row = 0;
      return batches.nextBatch(batch);
    }

    @Override
    public Value get(int column) {
      return keys.decodings.get(column).read(batch.cols[keys.places.get(column)], row);
    }

    @Override
    public void close() throws IOException {
      try (file) {
        batches.close();
      }
    }
  }
}
