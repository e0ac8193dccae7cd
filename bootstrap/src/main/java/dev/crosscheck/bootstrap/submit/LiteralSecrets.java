package dev.crosscheck.bootstrap.submit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crosscheck.application.secret.Credentials;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the secrets that a job file spells out, rather than refers to. */
final class LiteralSecrets {
  /** These hold the names of columns, or SQL. */
  private static final Set<String> NEVER_SECRET = Set.of("compare", "where", "expression");

  private LiteralSecrets() {}

  /** The names of the fields that hold them. */
  static List<String> in(JobFile job) {
    return fields("", job.content()).distinct().toList();
  }

  private static Stream<String> fields(String name, JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().flatMap(item -> fields(name, item));
    } else if (value.isObject()) {
      return value
          .propertyStream()
          .filter(field -> !NEVER_SECRET.contains(field.getKey()))
          .flatMap(field -> fields(field.getKey(), field.getValue()));
    }
    String text = value.isNull() ? "" : value.asText();
    // An address is a secret for the login in it.
    boolean secret =
        (Credentials.isSecret(name, text) && !name.matches("(?i).*ur[il]s?"))
            || !Credentials.embedded(text).isEmpty();
    return secret && !text.isEmpty() && !Credentials.isReference(text)
        ? Stream.of(name)
        : Stream.empty();
  }
}
