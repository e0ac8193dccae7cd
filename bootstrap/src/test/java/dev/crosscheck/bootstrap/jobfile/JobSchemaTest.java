package dev.crosscheck.bootstrap.jobfile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.crosscheck.bootstrap.Hosts;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Keeps {@code docs/job.schema.json} true to the reader, which lists what it knows when it meets
 * nonsense.
 */
class JobSchemaTest {
  private static final String NONSENSE = "?".repeat(40);
  private static final String SIDE = "/definitions/side";
  private static final Path DOCS = Tools.projectRoot().resolve("docs");
  private static final JsonNode SCHEMA = JsonFile.read(DOCS.resolve("job.schema.json"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {%s}                                    | ''
          {`compare`: {%s}}                       | /properties/compare
          {`compare`: {`tolerances`: {`a`: {%s}}}} | /properties/compare/properties/tolerances/additionalProperties
          {`mode`: {%s}}                          | /properties/mode
          {`report`: {%s}}                        | /properties/report
          {`report`: {`database`: {%s}}}          | /properties/report/properties/database
          {`report`: {`webhook`: {%s}}}           | /properties/report/properties/webhook
          {`source`: {`softDelete`: {%s}}}        | /definitions/side/properties/softDelete
          {`source`: {`datasourceType`: `mysql`, `throttle`: {%s}}} | /definitions/side/properties/throttle
          """)
  void hasTheFieldsOfEachObject(String job, String pointer) {
    assertThat(fieldsAt(pointer)).isEqualTo(known(job.formatted("`" + NONSENSE + "`: 1")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {`source`: {`datasourceType`: %s}}       | /definitions/side/properties/datasourceType
          {`source`: {`pipeline`: %s}}             | /definitions/side/properties/pipeline
          {`source`: {`translators`: [%s]}}        | /definitions/translator/properties/type
          {`source`: {`translators`: [{`type`: `zeroDate`, `as`: %s}]}} | /definitions/translator/properties/as
          {`source`: {`translators`: [{`type`: `truncateTime`, `unit`: %s}]}} | /definitions/translator/properties/unit
          {`mode`: {`scanType`: %s}}               | /properties/mode/properties/scanType
          {`report`: {`reportTypes`: [%s]}}        | /properties/report/properties/reportTypes/items
          {`report`: {`webhook`: {`on`: %s}}}      | /properties/report/properties/webhook/properties/on
          """)
  void hasTheChoicesOfEachField(String job, String pointer) {
    assertThat(choices(SCHEMA.at(pointer))).isEqualTo(known(job.formatted("`" + NONSENSE + "`")));
  }

  @Test
  void hasTheFieldsOfEachDatasourceAndTranslator() {
    Set<String> types = new TreeSet<>();
    Set<String> sideFields = new TreeSet<>();
    for (JsonNode rule : SCHEMA.at(SIDE + "/allOf")) {
      String type = rule.at("/if/properties/datasourceType/const").asText();
      Set<String> fields =
          known("{`source`: {`datasourceType`: `%s`, `%s`: 1}}".formatted(type, NONSENSE));
      assertThat(choices(rule.at("/then/propertyNames"))).as(type).isEqualTo(fields);
      types.add(type);
      sideFields.addAll(fields);
    }
    Set<String> translatorFields = new TreeSet<>();
    for (String type : choices(SCHEMA.at("/definitions/translator/properties/type"))) {
      translatorFields.addAll(
          known(
              "{`source`: {`translators`: [{`type`: `%s`, `%s`: 1}]}}".formatted(type, NONSENSE)));
    }

    assertThat(types).isEqualTo(choices(SCHEMA.at(SIDE + "/properties/datasourceType")));
    assertThat(fieldsAt(SIDE)).isEqualTo(sideFields);
    assertThat(fieldsAt("/definitions/translator")).isEqualTo(translatorFields);
  }

  @Test
  void acceptsTheManualsJobsAndNoMistakes() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SCHEMA);
    String manual = Files.readString(DOCS.resolve("job-file.md"));

    assertThat(Pattern.compile("(?s)```json\n(.*?)```").matcher(manual).results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(schema.validate(Json.parse(example.group(1)))).isEmpty());
    assertThat(
            List.of(
                "{`source`: {`tabel`: `t`}}",
                "{`source`: {`datasourceType`: `iceberg`, `host`: `h`}}",
                "{`mode`: {`scanType`: `all`}}"))
        .noneMatch(mistake -> schema.validate(Json.parse(mistake)).isEmpty());
  }

  private static Set<String> known(String job) {
    try (Workspace workspace =
        new Workspace(
            Hosts.of(Map.of(), Map.of()), new Secrets(Map.of()), List.of(Json.job(job)), false)) {
      String fault =
          workspace.queue().get(0).loader().get().faults().stream()
              .filter(each -> each.contains(NONSENSE))
              .findFirst()
              .orElseThrow();
      return new TreeSet<>(List.of(fault.replaceFirst(".* out of ", "").split(", ", -1)));
    }
  }

  private static Set<String> fieldsAt(String pointer) {
    return SCHEMA
        .at(pointer + "/properties")
        .propertyStream()
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Set<String> choices(JsonNode field) {
    return field
        .path("enum")
        .valueStream()
        .map(JsonNode::asText)
        .filter(choice -> !choice.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
