package dev.crosscheck.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.crosscheck");

  @ParameterizedTest
  @EnumSource
  void theProductKeepsEveryBoundary(Boundary boundary) {
    boundary.rule().check(PRODUCT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        Boundary.DOMAIN,
        Boundary.APPLICATION,
        Boundary.SPARK,
        Boundary.REPORT,
        Boundary.BOOTSTRAP
      })
  void everyModuleIsLookedAt(String module) {
    assertThat(PRODUCT.containPackage(module)).isTrue();
  }
}
