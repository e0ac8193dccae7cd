package dev.crosscheck.bootstrap.jobfile;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a datasource's settings record from the fields that its components are named after. */
final class SettingsBinder {
  private SettingsBinder() {}

  static List<String> fieldNames(Class<?> type) {
    return Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList();
  }

  /** The record; null where a field, or the record's own check of them, found a fault. */
  static <S> @Nullable S bind(Fields fields, Class<S> type) {
    int faults = fields.faultCount();
    List<@Nullable Object> arguments = read(fields, type);
    return fields.faultCount() > faults ? null : fields.attempt("", () -> make(type, arguments));
  }

  /** Reads the record's fields, without asking whether they are enough. */
  static List<@Nullable Object> read(Fields fields, Class<?> type) {
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      String name = component.getName();
      values.add(fields.has(name) ? read(fields, name, component.getGenericType()) : null);
    }
    return values;
  }

  private static @Nullable Object read(Fields fields, String name, Type type) {
    if (type.equals(String.class)) {
      return name.equals("username") ? fields.lookedUp(name) : fields.text(name);
    } else if (type.equals(Secret.class)) {
      return fields.secret(name);
    } else if (type.equals(Integer.class)) {
      return fields.value(name, Scalars::integer);
    } else if (type.equals(Long.class)) {
      return fields.value(name, Scalars::longInteger);
    } else if (type.equals(BigDecimal.class)) {
      return fields.value(name, Scalars::decimal);
    } else if (type.equals(Duration.class)) {
      return fields.value(name, Times::duration);
    } else if (type instanceof ParameterizedType map && map.getRawType().equals(Map.class)) {
      Map<String, Secret> properties = fields.map(name, Fields::property);
      return map.getActualTypeArguments()[1].equals(Secret.class) ? properties : reveal(properties);
    } else if (type instanceof Class<?> nested && nested.isRecord()) {
      Fields inner = fields.object(name);
      Object value = bind(inner, nested);
      inner.rejectOthers();
      return value;
    }
    throw new IllegalArgumentException("A job file cannot give " + name + " as a " + type);
  }

  private static Map<String, String> reveal(Map<String, Secret> properties) {
    Map<String, String> texts = new LinkedHashMap<>();
    properties.forEach((name, value) -> texts.put(name, value.reveal()));
    return texts;
  }

  private static <S> S make(Class<S> type, List<@Nullable Object> arguments) {
    Class<?>[] types =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return type.getDeclaredConstructor(types).newInstance(arguments.toArray());
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof CheckException refusal) {
        throw refusal;
      }
      throw new IllegalStateException(e);
    }
  }
}
