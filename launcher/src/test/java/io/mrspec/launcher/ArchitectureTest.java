package io.mrspec.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import io.mrspec.launcher.plan.UserCode;
import java.util.regex.Pattern;

@AnalyzeClasses(packages = "io.mrspec", importOptions = ArchitectureTest.NoTests.class)
final class ArchitectureTest {
  private static final Pattern HADOOPS_OWN =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(mapred\\.(MapTask|ReduceTask|Task|IFile|IndexRecord|SpillRecord|MapOutputFile|MapOutputCollector|ShuffleConsumerPlugin|RawKeyValueIterator|LocalJobRunner)(\\$.*)?|mapreduce\\.task\\..*)");

  @ArchTest
  static final ArchRule CORE_STANDS_ALONE =
      noClasses()
          .that()
          .resideInAPackage("io.mrspec.core..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("io.mrspec.launcher..", "io.mrspec.jobs..");

  @ArchTest
  static final ArchRule PLUGINS_NEVER_IMPORT_THE_LAUNCHER =
      noClasses()
          .that()
          .resideInAPackage("io.mrspec.jobs..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("io.mrspec.launcher..");

  @ArchTest
  static final ArchRule PLUGINS_NEVER_IMPORT_INTERNALS =
      noClasses()
          .that()
          .resideInAPackage("io.mrspec.jobs..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("io.mrspec.core.internal..");

  @ArchTest
  static final ArchRule THE_LAUNCHER_NEVER_NAMES_A_PLUGIN =
      noClasses()
          .that()
          .resideInAPackage("io.mrspec.launcher..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("io.mrspec.jobs..");

  @ArchTest
  static final ArchRule THE_PLAN_KNOWS_NOTHING_OF_TASKS =
      noClasses()
          .that()
          .resideInAnyPackage("..launcher.plan", "..launcher.job", "..launcher.usercode..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("..launcher.runtime..");

  @ArchTest
  static final ArchRule SUBMITTING_KNOWS_NO_PLAN_OR_SPEC =
      noClasses()
          .that()
          .resideInAnyPackage("..launcher.submit", "..launcher.runtime..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "..launcher.plan",
              "..launcher.prepare",
              "..launcher.trial..",
              "..launcher.run..",
              "..core.spec");

  @ArchTest
  static final ArchRule ONE_CLASS_HANDS_JOBS_TO_HADOOP =
      noClasses()
          .that()
          .doNotHaveSimpleName("HostedInputFormat")
          .should()
          .callMethod(org.apache.hadoop.mapreduce.Job.class, "submit");

  @ArchTest
  static final ArchRule RESUMING_DOES_NOT_DEPEND_ON_THE_REPORT =
      noClasses()
          .that()
          .haveNameMatching(".*\\.(Checkpoints|Fingerprint|FinishedJob|JobJson).*")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("..cli.report");

  @ArchTest
  static final ArchRule ONLY_THE_COMMANDS_AND_THE_API_REACH_WHAT_PRINTS =
      noClasses()
          .that()
          .resideOutsideOfPackages("..launcher.cli..", "io.mrspec.launcher")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("..launcher.cli..");

  @ArchTest
  static final ArchRule PLUGINS_DO_NOT_KNOW_EACH_OTHER =
      slices().matching("io.mrspec.jobs.(*)..").should().notDependOnEachOther();

  @ArchTest
  static final ArchRule PACKAGES_HAVE_NO_CYCLES =
      slices().matching("io.mrspec.(**)").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule ONLY_THE_ENGINE_TOUCHES_HADOOPS_PRIVATE_CLASSES =
      noClasses()
          .that()
          .resideOutsideOfPackage("io.mrspec.launcher.runtime.engine")
          .should()
          .dependOnClassesThat(
              describe(
                  "are private to Hadoop",
                  (JavaClass type) -> HADOOPS_OWN.matcher(type.getName()).matches()));

  @ArchTest
  static final ArchRule TASKS_NEED_NO_LIBRARY_THAT_A_CLUSTER_MAY_LACK =
      noClasses()
          .that()
          .resideInAnyPackage(
              "..launcher.runtime..",
              "..launcher.usercode..",
              "..launcher.job",
              "..core.input",
              "..core.record",
              "..core.format",
              "..core.lines",
              "..core.source",
              "..core.row",
              "..core.parts",
              "..core.internal..",
              "..core.plugin",
              "io.mrspec.jobs..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("com.fasterxml..", "org.yaml..", "picocli..", "io.mrspec.core.spec");

  private ArchitectureTest() {}

  /**
   * ArchUnit's own option knows only the folders that Maven, Gradle and IntelliJ use by default.
   */
  static final class NoTests implements ImportOption {
    @Override
    public boolean includes(Location location) {
      return !location.contains("/test-classes/")
          && !location.contains(UserCode.locationOf(NoTests.class).toURI().getRawPath());
    }
  }
}
