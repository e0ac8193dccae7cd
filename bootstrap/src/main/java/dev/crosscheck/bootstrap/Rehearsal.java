package dev.crosscheck.bootstrap;

import dev.crosscheck.bootstrap.command.Crosscheck;
import dev.crosscheck.bootstrap.process.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads the classes that a usual run needs, for the launcher to make a class-data archive of. The
 * demo covers the engine and Iceberg. No server is at hand, so the drivers' classes and the JDK's
 * for TLS are loaded by name.
 */
public final class Rehearsal {
  private static final Pattern WANTED =
      Pattern.compile(
          "(dev/crosscheck/(?!shaded)|com/mysql/cj/(?!x|protocol/x)|org/postgresql/|org/bson/|com/mongodb/(?!internal/(async|client)|client/model)"
              + "|sun/security/(ssl|ec|rsa|x509|util/math)/|javax/(net|crypto)/|com/sun/crypto/provider/).*\\.class");

  private Rehearsal() {}

  /** Takes the jars to load classes from. */
  public static void main(String[] jars) throws IOException {
    int exitCode = Crosscheck.execute(Host.ofThisProcess(), "demo");
    for (String jar : jars) {
      try (JarFile file = new JarFile(jar)) {
        file.stream().map(JarEntry::getName).forEach(Rehearsal::load);
      }
    }
    for (String module : List.of("java.base", "jdk.crypto.ec")) {
      Path root = Path.of(URI.create("jrt:/" + module));
      try (Stream<Path> files = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
        files.forEach(file -> load(root.relativize(file).toString()));
      }
    }
    System.exit(exitCode);
  }

  private static void load(String file) {
    if (WANTED.matcher(file).matches()) {
      try {
        Class.forName(
            file.replaceFirst("\\.class$", "").replace('/', '.'),
            false,
            Rehearsal.class.getClassLoader());
      } catch (ClassNotFoundException | LinkageError e) {
        // It needs an optional library, so no run can load it either.
      }
    }
  }
}
