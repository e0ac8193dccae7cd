package dev.crosscheck.bootstrap.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.secret.Credentials;
import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * Looks up {@code ENV(...)}, {@code FILE(...)} and {@code VAULT(...)}, and remembers what to hide.
 */
public final class Secrets {
  private static final int LARGEST_FILE = 1 << 20;

  private final Map<String, String> environment;
  private final Scrubber scrubber = new Scrubber();
  private final Vault vault;

  public Secrets(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
    this.vault = new Vault(this.environment, scrubber);
  }

  /** The secret that the text is or refers to. From now on {@link #hide} hides it. */
  public Secret resolve(String text) {
    String value = lookUp(text);
    scrubber.remember(value);
    return new Secret(value);
  }

  /** Resolves a catalog's or Spark's property, of which only some are worth hiding. */
  public Secret resolveProperty(String name, String text) {
    if (Credentials.isReference(text)) {
      return resolve(text);
    }
    rememberProperty(name, text);
    return new Secret(text);
  }

  /** Hides from now on whatever may be a secret in a property's value. */
  public void rememberProperty(String name, String value) {
    scrubber.rememberProperty(name, value);
  }

  /** What the text is or refers to, for a setting that messages may name. */
  public String lookUp(String text) {
    Matcher reference = Credentials.REFERENCE.matcher(text);
    if (!reference.matches()) {
      return text;
    }
    String argument = reference.group(2).strip();
    String value =
        switch (reference.group(1)) {
          case "ENV" -> variable(argument);
          case "FILE" -> file(argument);
          default -> vault.read(argument);
        };
    if (value.isEmpty()) {
      throw new CheckException(text.strip() + " is empty; fill it, or leave the setting out");
    }
    return value;
  }

  /** The last guard: puts stars in place of every secret met so far. */
  public String hide(String message) {
    return scrubber.scrub(message);
  }

  private String variable(String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new CheckException(
          "the environment variable " + name + " is not set; export it where the check runs");
    }
    return value;
  }

  private static String file(String path) {
    try (InputStream in = Files.newInputStream(Path.of(path))) {
      byte[] content = in.readNBytes(LARGEST_FILE + 1);
      if (content.length > LARGEST_FILE) {
        throw new CheckException(
            "the file " + path + " is over 1 MiB; name a file that holds only the secret");
      }
      // Editors add a byte-order mark and a last line break.
      return new String(content, UTF_8).replaceAll("\\A\uFEFF|[\r\n]++\\z", "");
    } catch (NoSuchFileException | InvalidPathException e) {
      throw new CheckException(
          "the file " + path + " does not exist; a relative path starts at the working folder", e);
    } catch (IOException e) {
      throw new CheckException(
          "the file " + path + " cannot be read; name a file that this user may read", e);
    }
  }
}
