package dev.crosscheck.benchmark.store;

import dev.crosscheck.benchmark.data.Copy;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Range;
import dev.crosscheck.benchmark.data.Scan;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Source tables with their copies and key lists, in a folder that is kept between runs. */
public record DataSet(Path folder, DatabaseKind kind, List<GeneratedTable> tables) {
  /** Raise this when the same rows are to be stored differently. */
  private static final int LAYOUT = 1;

  private static final int SAMPLED_ROWS = 30;

  /** The folder's name follows from the rows, so that a changed generator starts afresh. */
  public static DataSet in(Path parent, DatabaseKind kind, List<GeneratedTable> tables) {
    GeneratedTable first = tables.get(0);
    var description = new StringBuilder().append(LAYOUT).append(first.fields()).append(first.key());
    first
        .copiedRows(LongStream.rangeClosed(1, SAMPLED_ROWS))
        .forEach(row -> description.append(SqlText.line(row)));
    String name =
        String.join(
            "-",
            kind.name().toLowerCase(Locale.ROOT),
            first.name(),
            Long.toString(tables.stream().mapToLong(table -> table.range().size()).sum()),
            DigestUtils.sha256Hex(description.toString()).substring(0, 8));
    return new DataSet(parent.resolve(name), kind, tables);
  }

  public Path warehouse() {
    return folder.resolve("warehouse");
  }

  public Path keys(Scan scan) {
    return folder.resolve(scan.label());
  }

  /** The name of a {@link Copy#DATABASE} copy. */
  public static String copyOf(GeneratedTable table) {
    return table.name() + "_copy";
  }

  public Database start() throws IOException {
    return kind.start(folder.resolve("server"));
  }

  /** Builds whatever is missing, and leaves the server stopped, with nothing left to flush. */
  public void prepare(Copy copy, Scan scan, Instant deadline) throws Exception {
    var steps = new Steps(folder.resolve("done"), deadline);
    var files =
        new FutureTask<Void>(
            () -> {
              writeFiles(steps, copy, scan);
              return null;
            });
    var writer = new Thread(files);
    writer.start();
    try {
      load(steps, "source", GeneratedTable::name, (table, ids) -> ids.mapToObj(table::row));
      if (copy == Copy.DATABASE) {
        load(steps, "copy", DataSet::copyOf, GeneratedTable::copiedRows);
      }
      files.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    } finally {
      writer.join();
    }
  }

  private void writeFiles(Steps steps, Copy copy, Scan scan) throws Exception {
    var copies = new IcebergCopies(new Lake(warehouse()), steps);
    for (GeneratedTable table : tables) {
      copies.write(table, copy);
      if (scan.listsKeys()) {
        steps.once(scan.label(), () -> Lake.writeKeys(keys(scan), scan.numbers(table.range())));
      }
    }
  }

  private void load(
      Steps steps,
      String side,
      Function<GeneratedTable, String> nameOf,
      BiFunction<GeneratedTable, LongStream, Stream<Object[]>> rows)
      throws Exception {
    steps.once(
        side,
        () -> {
          try (Database database = start()) {
            for (GeneratedTable table : tables) {
              String name = nameOf.apply(table);
              for (Range piece : table.range().pieces(GeneratedTable.PIECE_ROWS)) {
                steps.once(
                    side + "-" + name + "-from-" + piece.first(),
                    () -> database.load(table, name, rows.apply(table, piece.numbers())));
              }
              database.settle(name);
            }
          }
        });
  }

  /** Reads the tables into the server's cache, and the copy's files into the system's. */
  public void warm(Database database, Copy copy) throws IOException {
    for (GeneratedTable table : tables) {
      database.warm(table, table.name());
      if (copy == Copy.DATABASE) {
        database.warm(table, copyOf(table));
      }
    }
    // Some copies share the plain one's files.
    for (Copy each : EnumSet.of(Copy.PLAIN, copy)) {
      Path namespace = warehouse().resolve(each.label());
      if (Files.exists(namespace)) {
        readAll(namespace);
      }
    }
  }

  private static void readAll(Path namespace) throws IOException {
    try (Stream<Path> files = Files.walk(namespace)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream bytes = Files.newInputStream(file)) {
          bytes.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
  }
}
