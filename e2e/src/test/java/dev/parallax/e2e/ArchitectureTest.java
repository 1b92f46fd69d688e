package dev.parallax.e2e;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The layers. ArchUnit fails a rule that matches no class, so each package is checked on its own. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.parallax");

    private static final String[] FRAMEWORKS = {
        "io.quarkus..",
        "jakarta..",
        "org.apache.kafka..",
        "org.jdbi..",
        "io.smallrye..",
        "io.micrometer..",
        "org.eclipse.microprofile..",
        "org.jboss..",
        "dev.parallax.messaging.."
    };

    /** These run in {@code check} too, which has no framework on its class path. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "core",
                "cli",
                "probe",
                "diagnosis.evidence",
                "diagnosis.rules",
                "diagnosis.inquiry",
                "diagnosis.incident",
                "diagnosis.text",
                "diagnosis.report"
            })
    void plainJavaUsesNoFrameworkNorAnEdgeThatDoes(String layer) {
        noClasses()
                .that()
                .resideInAPackage(tree(layer))
                .and()
                .resideOutsideOfPackage(tree("probe.service"))
                .should()
                .dependOnClassesThat(resideInAnyPackage(FRAMEWORKS)
                        .or(resideInAnyPackage(
                                tree("probe.service"),
                                tree("diagnosis.access"),
                                tree("diagnosis.api"),
                                tree("diagnosis.check"),
                                tree("diagnosis.retention"),
                                tree("diagnosis.silence"),
                                tree("diagnosis.web"),
                                tree("diagnosis.ingest"),
                                tree("diagnosis.judge"),
                                tree("diagnosis.store"))))
                .check(CLASSES);
    }

    /** Whatever package it is in: a framework that the command line reaches is missing only at run time. */
    @Test
    void nothingThatTheCommandLineReachesUsesAFramework() {
        Iterable<JavaClass> reached = Traverser.<JavaClass>forGraph(
                        user -> user.getDirectDependenciesFromSelf().stream()
                                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                                .filter(resideInAnyPackage("dev.parallax.."))
                                .toList())
                .breadthFirst(CLASSES.that(resideInAnyPackage(tree("cli"))));
        noClasses()
                .that(describe("the command line reaches", ImmutableSet.copyOf(reached)::contains))
                .should()
                .dependOnClassesThat(resideInAnyPackage(FRAMEWORKS))
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"diagnosis.evidence", "diagnosis.rules"})
    void diagnosisTouchesNoNetworkFileOrDatabase(String layer) {
        noClasses()
                .that()
                .resideInAPackage(tree(layer))
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.net..",
                                "javax.net..",
                                "java.nio.channels..",
                                "java.nio.file..",
                                "java.sql..",
                                "javax.sql..")
                        .and(not(belongToAnyOf(URI.class, InetAddress.class, Inet4Address.class, Inet6Address.class))))
                .orShould()
                .accessTargetWhere(
                        describe(
                                "looks a name up",
                                (JavaAccess<?> call) -> call.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.net\\.Inet\\w+\\.(get(All)?ByName|get\\w*HostName|getLocalHost|isReachable).*")))
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"diagnosis.evidence", "diagnosis.rules"})
    void diagnosisReadsNoClock(String layer) {
        noClasses()
                .that()
                .resideInAPackage(tree(layer))
                .should()
                .dependOnClassesThat(belongToAnyOf(Clock.class, InstantSource.class))
                .orShould()
                .accessTargetWhere(
                        describe(
                                "reads the time",
                                (JavaAccess<?> call) -> call.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.(time\\.\\w+\\.now|lang\\.System\\.(currentTimeMillis|nanoTime))\\(.*")))
                .check(CLASSES);
    }

    @Test
    void diagnosisSendsNoDnsQuery() {
        noClasses()
                .that()
                .resideInAPackage(tree("diagnosis"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.xbill..")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"probe", "diagnosis", "notifier"})
    void aServiceUsesOnlyWhatIsShared(String service) {
        noClasses()
                .that()
                .resideInAPackage(tree(service))
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.parallax..")
                        .and(not(resideInAnyPackage(tree(service), tree("core"), tree("messaging")))))
                .check(CLASSES);
    }

    @Test
    void classesAreNamedForTheirSubject() {
        noClasses().should().haveNameMatching(".*(Manager|Helper|Util|Impl)s?").check(CLASSES);
    }

    private static String tree(String layer) {
        return "dev.parallax." + layer + "..";
    }
}
