package dev.crosscheck.architecture;

import static dev.crosscheck.architecture.Boundary.APPLICATION_USES_ONLY_THE_DOMAIN;
import static dev.crosscheck.architecture.Boundary.DAGGER_ONLY_IN_BOOTSTRAP;
import static dev.crosscheck.architecture.Boundary.DOMAIN_USES_ONLY_THE_JDK;
import static dev.crosscheck.architecture.Boundary.EVERY_CLASS_IS_IN_A_MODULE;
import static dev.crosscheck.architecture.Boundary.JSON_PARSING_STAYS_BEHIND_ITS_PORT;
import static dev.crosscheck.architecture.Boundary.NO_DATASOURCE_KNOWS_ANOTHER;
import static dev.crosscheck.architecture.Boundary.NO_PACKAGE_CYCLES;
import static dev.crosscheck.architecture.Boundary.NO_REPORTER_KNOWS_ANOTHER;
import static dev.crosscheck.architecture.Boundary.NO_SCALA_COLLECTIONS;
import static dev.crosscheck.architecture.Boundary.ONLY_THE_COMMAND_LINE_PRINTS;
import static dev.crosscheck.architecture.Boundary.REPORTERS_USE_ONLY_THEIR_LIBRARIES;
import static dev.crosscheck.architecture.Boundary.SPARK_ADAPTERS_USE_ONLY_THEIR_LIBRARIES;
import static dev.crosscheck.architecture.Boundary.STAGES_FOLLOW_ONE_ANOTHER;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Compiles a class that breaks each rule, and sees the rule fail on it. */
class BoundaryTest {
  static final List<Breach> BREACHES =
      List.of(
          new Breach(EVERY_CLASS_IS_IN_A_MODULE, "misc", "", null),
          uses(DOMAIN_USES_ONLY_THE_JDK, "domain.value", "dev.crosscheck.application.job"),
          uses(DOMAIN_USES_ONLY_THE_JDK, "domain.value", "com.fasterxml.jackson.core"),
          uses(APPLICATION_USES_ONLY_THE_DOMAIN, "application.check", "org.apache.spark.sql"),
          uses(
              APPLICATION_USES_ONLY_THE_DOMAIN,
              "application.json",
              "com.fasterxml.jackson.databind"),
          uses(
              APPLICATION_USES_ONLY_THE_DOMAIN, "application.run", "dev.crosscheck.report.console"),
          uses(
              JSON_PARSING_STAYS_BEHIND_ITS_PORT,
              "application.check",
              "com.fasterxml.jackson.core"),
          uses(
              SPARK_ADAPTERS_USE_ONLY_THEIR_LIBRARIES,
              "spark.engine",
              "dev.crosscheck.report.text"),
          uses(SPARK_ADAPTERS_USE_ONLY_THEIR_LIBRARIES, "spark.mysql", "dev.crosscheck.bootstrap"),
          uses(REPORTERS_USE_ONLY_THEIR_LIBRARIES, "report.html", "org.apache.hadoop.fs"),
          uses(REPORTERS_USE_ONLY_THEIR_LIBRARIES, "report.database", "dev.crosscheck.spark.sql"),
          uses(
              STAGES_FOLLOW_ONE_ANOTHER,
              "application.translate",
              "dev.crosscheck.application.read"),
          uses(
              STAGES_FOLLOW_ONE_ANOTHER,
              "application.compare",
              "dev.crosscheck.application.report"),
          uses(NO_PACKAGE_CYCLES, "domain.value", "dev.crosscheck.domain.value.inner"),
          uses(NO_DATASOURCE_KNOWS_ANOTHER, "spark.jdbc", "dev.crosscheck.spark.mysql"),
          uses(NO_DATASOURCE_KNOWS_ANOTHER, "spark.sql", "dev.crosscheck.spark.newcomer"),
          uses(NO_REPORTER_KNOWS_ANOTHER, "report.webhook", "dev.crosscheck.report.database"),
          uses(NO_REPORTER_KNOWS_ANOTHER, "report.text", "dev.crosscheck.report.console"),
          uses(DAGGER_ONLY_IN_BOOTSTRAP, "application.check", "dagger"),
          uses(DAGGER_ONLY_IN_BOOTSTRAP, "domain.value", "javax.inject"),
          new Breach(
              ONLY_THE_COMMAND_LINE_PRINTS, "report.console", "Object out = System.out;", null),
          new Breach(
              ONLY_THE_COMMAND_LINE_PRINTS,
              "report.json",
              "Object out = java.io.FileDescriptor.out;",
              null),
          new Breach(
              ONLY_THE_COMMAND_LINE_PRINTS,
              "spark.sql",
              "{ new Error().printStackTrace(); }",
              null),
          uses(NO_SCALA_COLLECTIONS, "spark.engine", "scala.collection"));

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("BREACHES")
  void aRuleFailsOnAClassThatBreaksIt(Breach breach) throws IOException {
    List<String> violations =
        breach.boundary().rule().evaluate(compile(breach)).getFailureReport().getDetails();

    assertThat(violations).anyMatch(violation -> violation.contains(breach.home() + ".Offender"));
  }

  @Test
  void everyRuleHasABreach() {
    assertThat(BREACHES).extracting(Breach::boundary).contains(Boundary.values());
  }

  private JavaClasses compile(Breach breach) throws IOException {
    String home = "dev.crosscheck." + breach.home();
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", folder.toString(), "-d", folder.toString()));
    arguments.add(source(home, "Offender", breach.body()));
    if (breach.other() != null) {
      boolean answers = breach.boundary() == NO_PACKAGE_CYCLES;
      arguments.add(source(breach.other(), "Other", answers ? home + ".Offender back;" : ""));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return new ClassFileImporter().importPath(folder);
  }

  private String source(String home, String name, String body) throws IOException {
    String code = "package %s; public class %s { %s }".formatted(home, name, body);
    return Files.writeString(folder.resolve(name + ".java"), code).toString();
  }

  private static Breach uses(Boundary boundary, String home, String other) {
    return new Breach(boundary, home, other + ".Other other;", other);
  }

  /** A class in the package {@code home}, and the package of the class that it uses, if any. */
  record Breach(Boundary boundary, String home, String body, @Nullable String other) {}
}
