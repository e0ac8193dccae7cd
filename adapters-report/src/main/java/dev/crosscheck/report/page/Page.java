package dev.crosscheck.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;

/** A self-contained HTML page from a Mustache template, which escapes every value. */
public final class Page {
  private final Template template;

  /** Compiles the template of this name; it and the parts it includes lie beside this class. */
  public Page(String name) {
    try (Reader source = open(name)) {
      template =
          Mustache.compiler().emptyStringIsFalse(true).withLoader(Page::open).compile(source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String render(Record view) {
    return template.execute(view);
  }

  private static Reader open(String name) {
    return new InputStreamReader(requireNonNull(Page.class.getResourceAsStream(name), name), UTF_8);
  }
}
