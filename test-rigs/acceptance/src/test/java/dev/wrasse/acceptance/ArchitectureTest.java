package dev.wrasse.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import ai.djl.engine.Engine;
import ai.djl.ndarray.NDManager;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.wrasse.vision.Djl;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses WRASSE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "dev.wrasse.core",
              "dev.wrasse.drivers",
              "dev.wrasse.vision",
              "dev.wrasse.training",
              "dev.wrasse.agent",
              "dev.wrasse.scenes",
              "dev.wrasse.sim",
              "dev.wrasse.demo");

  @Test
  void modulesPointOneWayAndTheAgentNeverSeesGroundTruth() {
    var rule = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String layer :
        List.of("core", "drivers", "vision", "training", "agent", "scenes", "sim", "demo")) {
      rule = rule.layer(layer).definedBy("dev.wrasse." + layer + "..");
    }
    rule.whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("drivers")
        .mayOnlyAccessLayers("core")
        .whereLayer("vision")
        .mayOnlyAccessLayers("core")
        .whereLayer("scenes")
        .mayOnlyAccessLayers("core")
        .whereLayer("sim")
        .mayOnlyAccessLayers("core", "scenes")
        .whereLayer("training")
        .mayOnlyAccessLayers("core", "vision", "scenes", "drivers")
        .whereLayer("agent")
        .mayOnlyAccessLayers("core", "drivers", "vision")
        .check(WRASSE);
  }

  @Test
  void theCoreHasNoIoThreadsOrClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.wrasse.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..", "java.time..", "java.sql..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(System.class, Thread.class, Executors.class, Random.class)
        .check(WRASSE);
  }

  @Test
  void theUnmaintainedMavlinkLibraryStaysBehindOneAdapter() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.wrasse.drivers.mavlink", "dev.wrasse.sim.rov")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.dronefleet..")
        .check(WRASSE);
  }

  @Test
  void djlIsOnlyStartedOffline() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Djl.class)
        .should()
        .callMethod(Engine.class, "getEngine", String.class)
        .orShould()
        .callMethod(Engine.class, "getInstance")
        .orShould()
        .callMethod(NDManager.class, "newBaseManager")
        .check(WRASSE);
  }
}
