package dev.crosscheck.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.Locations;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Reports and results, on local disk or on any of Hadoop's file systems. */
public final class HadoopFileStore implements FileStore {
  /** These show an object only once it is whole, and rename by copying. */
  private static final Set<String> OBJECT_STORES = Set.of("s3", "s3a", "s3n", "gs", "oss");

  private final SparkRuntime runtime;

  public HadoopFileStore(SparkRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public void write(String path, String content) {
    try {
      Optional<java.nio.file.Path> local = Locations.local(path, runtime);
      if (local.isPresent()) {
        writeLocal(local.get().toAbsolutePath(), content.getBytes(UTF_8));
      } else {
        writeRemote(new Path(path), content.getBytes(UTF_8));
      }
    } catch (IOException | RuntimeException e) {
      throw failure("write", path, e, "Choose an output folder that this user can write to");
    }
  }

  @Override
  public Optional<String> read(String path) {
    try (InputStream in = open(path)) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (NoSuchFileException | FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException | RuntimeException e) {
      throw failure("read", path, e, "Check the path, and that this user can read it");
    }
  }

  @Override
  public void delete(String path) {
    try {
      Optional<java.nio.file.Path> local = Locations.local(path, runtime);
      if (local.isPresent()) {
        Files.deleteIfExists(local.get());
      } else {
        Path file = new Path(path);
        file.getFileSystem(runtime.hadoopConfiguration()).delete(file, false);
      }
    } catch (IOException | RuntimeException e) {
      throw failure("delete", path, e, "Choose an output folder that this user can write to");
    }
  }

  private InputStream open(String path) throws IOException {
    Optional<java.nio.file.Path> local = Locations.local(path, runtime);
    if (local.isPresent()) {
      return Files.newInputStream(local.get());
    }
    Path file = new Path(path);
    return file.getFileSystem(runtime.hadoopConfiguration()).open(file);
  }

  private static void writeLocal(java.nio.file.Path file, byte[] content) throws IOException {
    java.nio.file.Path draft = file.resolveSibling(draftName(file.getFileName().toString()));
    java.nio.file.Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try {
      Files.write(draft, content);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void writeRemote(Path path, byte[] content) throws IOException {
    FileSystem files = path.getFileSystem(runtime.hadoopConfiguration());
    Path file = files.makeQualified(path);
    boolean direct = OBJECT_STORES.contains(file.toUri().getScheme());
    Path draft = direct ? file : new Path(file.getParent(), draftName(file.getName()));
    try (OutputStream out = files.create(draft, true)) {
      out.write(content);
    }
    if (!direct) {
      replace(files, draft, file);
    }
  }

  private static void replace(FileSystem files, Path draft, Path file) throws IOException {
    try {
      FileContext.getFileContext(file.toUri(), files.getConf())
          .rename(draft, file, Options.Rename.OVERWRITE);
    } catch (UnsupportedFileSystemException e) {
      // Without a FileContext there is no rename that overwrites.
      files.delete(file, false);
      if (!files.rename(draft, file)) {
        throw new IOException("the file system refused to rename " + draft.getName(), e);
      }
    }
  }

  private static String draftName(String name) {
    return "." + name + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }

  private static CheckException failure(String verb, String path, Exception e, String advice) {
    String cause = e.getMessage();
    if (e instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (e instanceof FileAlreadyExistsException taken) {
      cause = taken.getFile() + " is a file, not a folder";
    }
    return new CheckException(
        Locations.withoutLogin("Cannot " + verb + " " + path + ": " + cause + ". " + advice), e);
  }
}
