package dev.crosscheck.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.accessField;
import static com.tngtech.archunit.lang.conditions.ArchConditions.callMethodWhere;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.lang.ArchRule;
import java.io.FileDescriptor;
import java.util.List;
import java.util.stream.Stream;

/** What each module and package may know. */
enum Boundary {
  EVERY_CLASS_IS_IN_A_MODULE,
  DOMAIN_USES_ONLY_THE_JDK,
  APPLICATION_USES_ONLY_THE_DOMAIN,
  JSON_PARSING_STAYS_BEHIND_ITS_PORT,
  SPARK_ADAPTERS_USE_ONLY_THEIR_LIBRARIES,
  REPORTERS_USE_ONLY_THEIR_LIBRARIES,
  STAGES_FOLLOW_ONE_ANOTHER,
  NO_PACKAGE_CYCLES,
  NO_DATASOURCE_KNOWS_ANOTHER,
  NO_REPORTER_KNOWS_ANOTHER,
  DAGGER_ONLY_IN_BOOTSTRAP,
  ONLY_THE_COMMAND_LINE_PRINTS,
  NO_SCALA_COLLECTIONS;

  static final String DOMAIN = "dev.crosscheck.domain";
  static final String APPLICATION = "dev.crosscheck.application";
  static final String SPARK = "dev.crosscheck.spark";
  static final String REPORT = "dev.crosscheck.report";
  static final String BOOTSTRAP = "dev.crosscheck.bootstrap";

  private static final List<String> EVERYWHERE = List.of("java", "javax", "org.jspecify");
  private static final List<String> CORE = List.of(DOMAIN, APPLICATION);
  private static final List<String> SQL_DRIVERS = List.of("com.mysql", "org.postgresql", "org.h2");
  private static final List<String> SPARK_LIBRARIES =
      List.of(
          "org.apache.spark",
          "org.apache.iceberg",
          "com.mongodb",
          "org.bson",
          "com.dynatrace.hash4j");
  private static final List<String> SHIPPED_WITH_SPARK =
      List.of(
          "scala",
          "org.apache.hadoop",
          "org.apache.commons",
          "com.univocity",
          "com.github.luben.zstd");
  private static final List<String> REPORT_LIBRARIES =
      List.of("com.fasterxml.jackson", "org.flywaydb", "com.samskivert.mustache");

  // By name: ArchUnit's own condition must know the owner as a Throwable, which takes its class.
  private static final DescribedPredicate<JavaMethodCall> PRINTS_A_STACK_TRACE =
      describe(
          "printStackTrace()",
          call ->
              call.getName().equals("printStackTrace")
                  && call.getTarget().getRawParameterTypes().isEmpty());

  ArchRule rule() {
    return switch (this) {
      case EVERY_CLASS_IS_IN_A_MODULE ->
          classes().should().resideInAnyPackage(trees(CORE, List.of(SPARK, REPORT, BOOTSTRAP)));
      case DOMAIN_USES_ONLY_THE_JDK -> mayUse(DOMAIN, trees());
      case APPLICATION_USES_ONLY_THE_DOMAIN ->
          mayUse(APPLICATION, trees(CORE, List.of("com.fasterxml.jackson.core")));
      case JSON_PARSING_STAYS_BEHIND_ITS_PORT ->
          noClasses()
              .that()
              .resideInAPackage(APPLICATION + "..")
              .and()
              .resideOutsideOfPackage(APPLICATION + ".json")
              .should()
              .dependOnClassesThat()
              .resideInAPackage("com.fasterxml..");
      case SPARK_ADAPTERS_USE_ONLY_THEIR_LIBRARIES ->
          mayUse(SPARK, trees(CORE, SQL_DRIVERS, SPARK_LIBRARIES, SHIPPED_WITH_SPARK));
      case REPORTERS_USE_ONLY_THEIR_LIBRARIES ->
          mayUse(REPORT, trees(CORE, SQL_DRIVERS, REPORT_LIBRARIES));
      // Reading calls translating, row by row. Otherwise stages share only the blocks between them.
      case STAGES_FOLLOW_ONE_ANOTHER ->
          slices()
              .matching(APPLICATION + ".(read|translate|compare|report)")
              .should()
              .notDependOnEachOther()
              .ignoreDependency(
                  resideInAnyPackage(APPLICATION + ".read"),
                  resideInAnyPackage(APPLICATION + ".translate"));
      case NO_PACKAGE_CYCLES -> slices().matching("dev.crosscheck.(**)").should().beFreeOfCycles();
      case NO_DATASOURCE_KNOWS_ANOTHER -> shareOnly(SPARK, "sql", "server", "runtime", "parquet");
      case NO_REPORTER_KNOWS_ANOTHER -> shareOnly(REPORT, "text", "page");
      case DAGGER_ONLY_IN_BOOTSTRAP ->
          noClasses()
              .that()
              .resideOutsideOfPackage(BOOTSTRAP + "..")
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage("dagger..", "javax.inject..", "jakarta.inject..");
      case ONLY_THE_COMMAND_LINE_PRINTS ->
          noClasses()
              .that()
              .resideOutsideOfPackage(BOOTSTRAP + "..")
              .should(
                  accessField(System.class, "out")
                      .or(accessField(System.class, "err"))
                      .or(callMethodWhere(PRINTS_A_STACK_TRACE))
                      .or(accessField(FileDescriptor.class, "out"))
                      .or(accessField(FileDescriptor.class, "err")));
      case NO_SCALA_COLLECTIONS ->
          noClasses()
              .should()
              .dependOnClassesThat()
              .resideInAPackage("scala.collection..")
              .because("one jar runs on Scala 2.12 and 2.13, whose collections differ");
    };
  }

  private static ArchRule mayUse(String module, String[] others) {
    DescribedPredicate<JavaClass> allowed =
        resideInAnyPackage(trees(EVERYWHERE, List.of(module)))
            .or(resideInAnyPackage(others))
            .or(describe("are primitive", type -> type.getBaseComponentType().isPrimitive()));
    return classes()
        .that()
        .resideInAPackage(module + "..")
        .should()
        .onlyDependOnClassesThat(allowed);
  }

  /** A module's packages know only the shared ones, so a new package is held to that unasked. */
  private static ArchRule shareOnly(String module, String... shared) {
    String[] packages = trees(Stream.of(shared).map(name -> module + "." + name).toList());
    return slices()
        .matching(module + ".(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(DescribedPredicate.alwaysTrue(), resideInAnyPackage(packages));
  }

  @SafeVarargs
  private static String[] trees(List<String>... roots) {
    return Stream.of(roots).flatMap(List::stream).map(root -> root + "..").toArray(String[]::new);
  }
}
