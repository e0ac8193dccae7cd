package dev.crosscheck.spark.files;

import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.Locations;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.iceberg.hadoop.HadoopFileIO;

/** Lists of keys in ORC, Parquet or CSV, on local disk or on any of Hadoop's file systems. */
public final class HadoopKeyFiles implements KeyFiles {
  /**
   * What Spark, Hadoop, office programs and desktops leave beside data; not a partition's folder.
   */
  private static final Pattern NOT_DATA =
      Pattern.compile(
          "(?i)\\..*|_[^=]*|~\\$.*|.*(~|_\\$folder\\$|\\._COPYING_)|thumbs\\.db|desktop\\.ini");

  private final SparkRuntime runtime;

  public HadoopKeyFiles(SparkRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public List<KeyFile> open(String path, List<List<String>> keyNames) {
    List<KeySource> files = find(path);
    if (files.isEmpty()) {
      throw new CheckException(
          "The folder %s has no data files; put the keys there in ORC, Parquet or CSV"
              .formatted(Locations.withoutLogin(path)));
    }
    return files.stream().map(file -> open(file, new KeyColumns(keyNames, file.name()))).toList();
  }

  private KeyFile open(KeySource file, KeyColumns key) {
    try {
      String start = file.text(0, 4);
      if (start.equals("PAR1")) {
        return ParquetKeys.open(file, key);
      }
      // A CSV may start with these letters too, but it does not end with them.
      if (start.startsWith("ORC")
          && (file.location().endsWith(".orc") || file.text(file.length() - 4, 3).equals("ORC"))) {
        return OrcKeys.open(new KeySource(file.location(), file.length(), hadoopFiles()), key);
      }
      if (start.equals("PK\3\4") || start.equals("\320\317\21\340")) {
        throw new CheckException(
            "The key file " + file.name() + " is a workbook or an archive; save it as CSV");
      }
      return CsvKeys.open(file, key);
    } catch (IOException | RuntimeException e) {
      throw file.failure(e);
    }
  }

  private List<KeySource> find(String path) {
    String name = Locations.withoutLogin(path);
    List<KeySource> found = new ArrayList<>();
    try {
      Optional<Path> local = Locations.local(path, runtime);
      if (local.isPresent()) {
        addLocal(local.get().toAbsolutePath(), true, found);
      } else {
        org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path(path);
        FileSystem files = remote.getFileSystem(runtime.hadoopConfiguration());
        addRemote(files, files.getFileStatus(remote), true, hadoopFiles(), found);
      }
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new CheckException("There is no key file or folder " + name + "; check the path", e);
    } catch (IOException | RuntimeException e) {
      throw new KeySource(path, 0, null).failure(e);
    }
    found.sort(Comparator.comparing(KeySource::location));
    return found;
  }

  private static void addLocal(Path path, boolean named, List<KeySource> found) throws IOException {
    if (Files.isDirectory(path)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
        for (Path child : children) {
          if (!NOT_DATA.matcher(child.getFileName().toString()).matches()) {
            addLocal(child, false, found);
          }
        }
      }
    } else if (named || Files.size(path) > 0) {
      found.add(new KeySource(path.toString(), Files.size(path), null));
    }
  }

  private static void addRemote(
      FileSystem files, FileStatus path, boolean named, HadoopFileIO io, List<KeySource> found)
      throws IOException {
    if (path.isDirectory()) {
      for (FileStatus child : files.listStatus(path.getPath())) {
        if (!NOT_DATA.matcher(child.getPath().getName()).matches()) {
          addRemote(files, child, false, io, found);
        }
      }
    } else if (named || path.getLen() > 0) {
      found.add(new KeySource(path.getPath().toString(), path.getLen(), io));
    }
  }

  private HadoopFileIO hadoopFiles() {
    return new HadoopFileIO(runtime.hadoopConfiguration());
  }
}
