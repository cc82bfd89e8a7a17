package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.columnar.evaluate.Sample;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.function.kernel.Text;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The fast path of {@code get_json_object}, against the parser, on documents of which some are damaged. */
class JsonSkimmerTest {
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "-0.0",
            "12",
            "-7",
            "1.50",
            "100.000",
            "0.001",
            "0.0001",
            "9999999.5",
            "10000000.5",
            "1e3",
            "2E-2",
            "0.1234567890123456789",
            "123456789012345678901234",
            "\"\"",
            "\"x y\"",
            "\"é😀\"",
            "\"a\\nb\"",
            "\"\\u00e9\"",
            "\"\\ud83d\\ude00\"",
            "'single'");
    private static final List<String> NAMES = List.of("\"a\"", "\"a\"", "\"b\"", "\"b\"", "\"é\"", "\"\\u0061\"");
    private static final String DAMAGE = "{}[],:\"\\ 01.e-nx\t";

    private final Random random = new Random(3);

    @Test
    void selectsWhatTheParserSelects() {
        Sample sample = new Sample(random);
        ColumnRef json = sample.column(STRING, this::document);
        for (String path : List.of("$", "$.a", "$.b", "$.é", "$[0]", "$[1]", "$.a.b", "$.a[1]", "$[0].a")) {
            JsonPath parsed = JsonPath.parse(path).orElseThrow();
            sample.checkStrict(call("get_json_object", json, path), row -> {
                String selected = JsonFunctions.read(Text.of((String) row[0]), parsed::select);
                // Half a surrogate pair does not survive UTF-8.
                return selected == null ? null : Text.of(selected).toString();
            });
        }
    }

    private String document() {
        StringBuilder text = new StringBuilder(container(2));
        int at = random.nextInt(4 * text.length());
        if (at < text.length() && !Character.isSurrogate(text.charAt(at))) {
            text.replace(at, at + random.nextInt(2), String.valueOf(DAMAGE.charAt(random.nextInt(DAMAGE.length()))));
        }
        return text.toString();
    }

    private String container(int depth) {
        boolean object = random.nextInt(3) > 0;
        return Stream.generate(() -> (object ? any(NAMES) + any(List.of(":", " : ")) : "")
                        + (depth > 0 && random.nextInt(3) == 0 ? container(depth - 1) : any(SCALARS)))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(any(List.of(",", ",\n ")), object ? "{" : "[", object ? "}" : "]"));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
