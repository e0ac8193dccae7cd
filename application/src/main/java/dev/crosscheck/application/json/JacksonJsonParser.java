package dev.crosscheck.application.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.crosscheck.domain.equality.JsonParser;
import dev.crosscheck.domain.value.Limits;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses strict JSON into values, with every digit of its numbers. */
public final class JacksonJsonParser implements JsonParser {
  private static final long serialVersionUID = 1;

  // Most checks parse nothing, so Jackson is loaded at first use.
  private static final class Jackson {
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNumberLength(Limits.VALUE_BYTES)
                    .maxStringLength(Limits.VALUE_BYTES)
                    .maxNameLength(Limits.VALUE_BYTES)
                    .build())
            .build();
  }

  @Override
  public @Nullable Value parse(byte[] utf8) {
    try (var tokens = Jackson.FACTORY.createParser(new String(utf8, UTF_8))) {
      Value value = read(tokens, tokens.nextToken(), 0);
      return tokens.nextToken() == null ? value : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  private static Value read(
      com.fasterxml.jackson.core.JsonParser tokens, @Nullable JsonToken token, int depth)
      throws IOException {
    if (depth > Limits.NESTING) {
      throw Limits.nestedTooDeeply();
    } else if (token == JsonToken.START_OBJECT) {
      Map<String, Value> members = new LinkedHashMap<>();
      for (String name = tokens.nextFieldName(); name != null; name = tokens.nextFieldName()) {
        members.put(name, read(tokens, tokens.nextToken(), depth + 1));
      }
      return new Value.Struct(members);
    } else if (token == JsonToken.START_ARRAY) {
      List<Value> elements = new ArrayList<>();
      while (tokens.nextToken() != JsonToken.END_ARRAY) {
        elements.add(read(tokens, tokens.currentToken(), depth + 1));
      }
      return new Value.Array(elements);
    } else if (token == null) {
      throw new IOException("No value");
    } else if (token.isBoolean()) {
      return new Value.Bool(tokens.getBooleanValue());
    } else if (token == JsonToken.VALUE_NULL) {
      return Value.Null.JSON;
    }
    return token.isNumeric() ? number(tokens.getText()) : string(tokens.getText());
  }

  private static Value number(String spelling) throws IOException {
    BigDecimal number = Numbers.parse(spelling);
    if (number == null) {
      throw new IOException("A number too long to compare by value");
    }
    return Value.number(number);
  }

  // Half a surrogate pair would become '?', and so equal a real one.
  private static Value string(String text) throws IOException {
    Value.Text value = Value.text(text);
    if (!value.string().equals(text)) {
      throw new IOException("Not Unicode");
    }
    return value;
  }
}
