package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.function.Family;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.Signature;
import dev.troupe.functions;
import dev.troupe.optimizer.analyze.WindowFunctions;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Keeps the function reference and the class {@code functions} in step with the definitions. With
 * {@code -Dreference.write} it writes the reference anew.
 */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("..", "docs", "functions.md");
    private static final String MARK =
            "<!-- FunctionReferenceTest writes the rest of this page from the definitions. -->\n";

    /** Functions that Spark's {@code functions} has no method for either. */
    private static final Set<String> ONLY_IN_SQL = Set.of(
            "if",
            "space",
            "with_field",
            "drop_fields",
            "trim_array",
            "percentile_cont",
            "percentile_disc",
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal",
            "string",
            "binary",
            "date",
            "timestamp");

    @Test
    void theReferenceIsCurrent() throws IOException {
        String page = Files.readString(PAGE);
        String current = page.substring(0, page.indexOf(MARK))
                + MARK
                + Stream.of(Family.values()).map(FunctionReferenceTest::section).collect(Collectors.joining());
        if (System.getProperty("reference.write") != null) {
            Files.writeString(PAGE, current);
        }
        assertThat(Files.readString(PAGE).equals(current))
                .as("docs/functions.md is current; -Dreference.write renews it")
                .isTrue();
    }

    @Test
    void everyFunctionHasItsMethod() {
        Set<String> methods =
                Stream.of(functions.class.getMethods()).map(Method::getName).collect(Collectors.toSet());
        List<Signature> all = Stream.of(Family.values())
                .filter(family -> family != Family.OPERATOR)
                .flatMap(FunctionReferenceTest::signatures)
                .filter(signature -> Character.isLetter(signature.name().charAt(0)))
                .toList();

        assertThat(all).hasSizeGreaterThan(300);
        assertThat(all.stream()
                        .filter(signature -> Collections.disjoint(signature.names(), methods))
                        .map(Signature::name))
                .containsExactlyInAnyOrderElementsOf(ONLY_IN_SQL);
    }

    private static Stream<Signature> signatures(Family family) {
        List<Signature> others = switch (family) {
            case AGGREGATE -> AggregateLibrary.signatures();
            case WINDOW -> WindowFunctions.signatures();
            default -> List.of();
        };
        return Stream.concat(FunctionLibrary.signatures(family).stream(), others.stream());
    }

    private static String section(Family family) {
        Stream<Signature> rows = family == Family.OPERATOR
                ? signatures(family)
                : signatures(family).sorted(Comparator.comparing(Signature::name));
        return rows.map(FunctionReferenceTest::row)
                .collect(Collectors.joining("", "\n## " + family.title() + "\n\n| Form | Result |\n|---|---|\n", ""));
    }

    private static String row(Signature signature) {
        String aliases =
                signature.names().stream().skip(1).map(name -> "`" + name + "`").collect(Collectors.joining(", "));
        return "| `%s` | %s%s |\n"
                .formatted(
                        signature.usage().replace("|", "\\|"),
                        signature
                                .description()
                                .replace("|", "\\|")
                                .replace("*", "\\*")
                                .replace("$", "\\$"),
                        aliases.isEmpty() ? "" : " Also " + aliases + ".");
    }
}
