package reprise.internal.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layers of docs/architecture.md to their direction. */
class LayersTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("reprise");

    @ParameterizedTest
    @CsvSource({
        "flow,       flow",
        "trace,      base",
        "collective, base trace",
        "topology,   base settings site",
        "routing,    base settings topology",
        "machine,    base settings topology routing collective",
        "placement,  base settings site topology machine",
        "network,    base flow topology routing machine",
        "replay,     base trace collective topology machine placement network",
        "convert,    base trace store",
        "workload,   base settings trace"
    })
    void aLayerKnowsOnlyThoseBelowIt(String layer, String below) {
        String[] allowed = Arrays.stream((layer + " " + below).split(" "))
                .map(name -> "reprise.internal." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("reprise.internal." + layer + "..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("reprise..").and(DescribedPredicate.not(resideInAnyPackage(allowed))))
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("reprise.internal.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void thereIsNoGlobalState() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }

    @Test
    void theApiShowsNoInternalType() {
        assertThat(PRODUCT.that(resideInAPackage("reprise.api")).stream()
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(type -> type.getPackageName()))
                .contains("reprise.api")
                .noneMatch(name -> name.startsWith("reprise.internal"));
    }
}
