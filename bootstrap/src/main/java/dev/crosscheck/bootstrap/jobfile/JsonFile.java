package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's JSON object, as people save it: with comments, and commas after the last item.
 */
final class JsonFile {
  private static final int LARGEST = 1 << 20;
  private static final int DEEPEST = 200;

  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
                  .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** Jackson's messages quote the text, which may be a password; these stand in for them. */
  private static final List<Map.Entry<String, String>> CAUSES =
      List.of(
          Map.entry("nesting depth", "it nests deeper than the limit of " + DEEPEST + " levels"),
          Map.entry("exceeds the maximum", "a name or a number is too long"),
          Map.entry("end-of-input", "the file ends early; close every quote, bracket and brace"),
          Map.entry(
              "Trailing token", "more follows the job's closing brace; keep one job to a file"),
          Map.entry("close marker", "a bracket or a brace does not match the one that it closes"),
          Map.entry(
              "expecting comma",
              "a comma is missing before this, or a quote in a text lacks its backslash"),
          Map.entry("a colon", "a colon is missing after a field's name"),
          Map.entry("double-quote", "a field's name must come here, in straight double quotes"),
          Map.entry("escape sequence", "a backslash in a text must be doubled"),
          Map.entry("character escape", "a backslash in a text must be doubled"),
          Map.entry("unquoted character", "a text is not closed on its line, or holds a tab"),
          Map.entry(
              "Invalid UTF-8", "a text lacks its straight double quotes, or the file is not UTF-8"),
          Map.entry(
              "numeric value",
              "a number is malformed; write it plainly, or put a text in double quotes"));

  private JsonFile() {}

  static ObjectNode read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(LARGEST + 1);
      if (content.length > LARGEST) {
        throw new CheckException(
            file + " is over the limit of 1 MiB for a job file; list keys in a file of their own");
      }
      if (JSON.readTree(content) instanceof ObjectNode object) {
        return object;
      }
      throw new CheckException(file + " must hold one JSON object, with \"source\" and \"target\"");
    } catch (JsonProcessingException e) {
      throw new CheckException(file + place(e.getLocation()) + ": " + cause(e));
    } catch (NoSuchFileException e) {
      throw new CheckException(file + " does not exist; check the path", e);
    } catch (IOException e) {
      throw new CheckException(file + " cannot be read; name a UTF-8 file that this user may read");
    }
  }

  private static String place(@Nullable JsonLocation location) {
    return location == null || location.getLineNr() < 1
        ? ""
        : ", line " + location.getLineNr() + ", column " + location.getColumnNr();
  }

  private static String cause(JsonProcessingException failure) {
    String message = failure.getOriginalMessage();
    if (message.startsWith("Duplicate field ")) {
      return "the field "
          + message.substring("Duplicate field ".length())
          + " is there twice; keep one";
    }
    return CAUSES.stream()
        .filter(cause -> message.contains(cause.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(
            "this is not JSON; a text needs straight double quotes, and items one comma between them");
  }
}
