package dev.troupe.columnar.function;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.columnar.evaluate.Expressions.outcome;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.evaluate.Expressions;
import dev.troupe.columnar.evaluate.Sample;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** String functions over UTF-8, against {@link String} and {@link Pattern}. */
class StringFunctionsTest {
    private static final List<String> LETTERS = List.of("a", "a", "a", "b", "b", "Z", " ", "%", "é", "😀");
    private static final List<String> PATTERN_PARTS = List.of("%", "%", "%", "a", "ab", "b", "é", "\\%", "_");

    private final Random random = new Random(5);
    private final Sample sample = new Sample(random);
    private final ColumnRef text = sample.column(
            STRING, () -> word(random.nextBoolean() ? LETTERS : LETTERS.subList(0, 8), random.nextBoolean() ? 4 : 30));
    private final ColumnRef part = sample.column(STRING, () -> word(LETTERS, 3));
    private final ColumnRef first = sample.column(INT, () -> random.nextInt(-12, 13));
    private final ColumnRef count = sample.column(INT, () -> random.nextInt(-2, 20));

    @Test
    void likeAgreesWithRegularExpressions() {
        for (int i = 0; i < 150; i++) {
            String pattern = word(PATTERN_PARTS, 7);
            Pattern regex = regex(pattern);
            sample.checkStrict(
                    call("like", text, pattern),
                    row -> regex.matcher((String) row[0]).matches());
        }
        ColumnRef patterns = sample.column(STRING, () -> word(PATTERN_PARTS, 4));
        sample.checkStrict(
                call("like", text, patterns),
                row -> regex((String) row[4]).matcher((String) row[0]).matches());
        sample.checkStrict(call("ilike", text, "%z#%%", "#"), row -> ((String) row[0]).contains("Z%"));
        sample.checkStrict(call("rlike", text, "b+a"), row -> ((String) row[0]).contains("ba"));
    }

    @Test
    void replacesMatchesAsJavaDoes() {
        for (String replacement : List.of("", "é", "$2$1", "<$10>", "\\$${rest}\\\\", "$0$02")) {
            sample.checkStrict(
                    call("regexp_replace", text, "(a+)(?<rest>[bé])?", replacement),
                    row -> ((String) row[0]).replaceAll("(a+)(?<rest>[bé])?", replacement));
        }
        for (String bad : List.of("$", "$3", "${other}", "x\\")) {
            sample.checkStrict(
                    call("regexp_replace", text, "(Z)", bad),
                    row -> ((String) row[0]).contains("Z") ? ErrorCode.INVALID_PARAMETER_VALUE : row[0]);
        }
    }

    @Test
    void likeDoesNotBacktrackWithoutEnd() {
        assertThat(outcome(call("like", "a".repeat(5_000), "%a_".repeat(200) + "b")))
                .isEqualTo("false");
    }

    @Test
    void searches() {
        for (Expression wanted : List.of(
                part, Expressions.of(""), Expressions.of("é"), Expressions.of("aab"), Expressions.of("aaaaaaaaa"))) {
            Function<Object[], String> needle =
                    row -> wanted instanceof Literal constant ? constant.value().toString() : (String) row[1];
            sample.checkStrict(
                    call("startswith", text, wanted), row -> ((String) row[0]).startsWith(needle.apply(row)));
            sample.checkStrict(call("endswith", text, wanted), row -> ((String) row[0]).endsWith(needle.apply(row)));
            sample.checkStrict(call("contains", text, wanted), row -> ((String) row[0]).contains(needle.apply(row)));
        }
        sample.checkStrict(call("instr", text, part), row -> {
            int index = ((String) row[0]).indexOf((String) row[1]);
            return index < 0 ? 0 : ((String) row[0]).codePointCount(0, index) + 1;
        });
        sample.checkStrict(
                call("replace", text, part, "<>"),
                row -> row[1].equals("") ? row[0] : ((String) row[0]).replace((String) row[1], "<>"));
    }

    @Test
    void measuresAndCuts() {
        sample.checkStrict(call("length", text), row -> length(row[0]));
        sample.checkStrict(call("octet_length", text), row -> ((String) row[0]).getBytes(UTF_8).length);
        sample.checkStrict(call("substring", text, first, count), row -> {
            int position = (Integer) row[2];
            int start = position < 0 ? length(row[0]) + position : Math.max(0, position - 1);
            return characters(row[0], start, start + (Integer) row[3]);
        });
        sample.checkStrict(call("left", text, first), row -> characters(row[0], 0, (Integer) row[2]));
        sample.checkStrict(
                call("right", text, first),
                row -> characters(row[0], length(row[0]) - (Integer) row[2], length(row[0])));
        sample.checkStrict(call("trim", text), row -> ((String) row[0]).strip());
        sample.checkStrict(call("ltrim", "aé", text), row -> ((String) row[0]).replaceFirst("^[aé]*", ""));
        sample.checkStrict(call("rtrim", "😀b", text), row -> ((String) row[0]).replaceFirst("[😀b]*$", ""));
    }

    @Test
    void builds() {
        sample.checkStrict(call("upper", text), row -> ((String) row[0]).toUpperCase(Locale.ROOT));
        sample.checkStrict(call("lower", text), row -> ((String) row[0]).toLowerCase(Locale.ROOT));
        sample.checkStrict(
                call("translate", text, "aba ", "b_x"),
                row -> ((String) row[0]).replace('b', '_').replace('a', 'b').replace(" ", ""));
        sample.checkStrict(call("concat", text, first, part), row -> "" + row[0] + row[2] + row[1]);
        sample.check(
                call("concat_ws", ", ", text, part),
                row -> Stream.of(row[0], row[1])
                        .filter(Objects::nonNull)
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ")));
        sample.checkStrict(
                call("rpad", text, count, part),
                row -> characters(row[0] + ((String) row[1]).repeat(20), 0, (Integer) row[3]));
        sample.checkStrict(
                call("lpad", text, count, part),
                row -> characters(((String) row[1]).repeat(20), 0, (Integer) row[3] - length(row[0]))
                        + characters(row[0], 0, (Integer) row[3]));
    }

    @Test
    void refusesBadPatternsAndHugeResults() {
        assertThatThrownBy(() -> call("like", text, "a\\b")).hasMessageContaining("escape character");
        assertThatThrownBy(() -> call("like", text, "a", "##")).hasMessageContaining("one character");
        assertThatThrownBy(() -> call("rlike", text, "(")).hasMessageContaining("not a regular expression");
        assertThat(outcome(call("lpad", "a", Integer.MAX_VALUE, "é"))).isEqualTo("LIMIT_EXCEEDED");
    }

    private String word(List<String> parts, int bound) {
        return random.ints(random.nextInt(bound), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining());
    }

    private static Pattern regex(String like) {
        return Pattern.compile(like.replace("_", ".").replaceAll("(?<!\\\\)%", ".*"));
    }

    private static int length(Object text) {
        return (int) ((String) text).codePoints().count();
    }

    private static String characters(Object text, int from, int to) {
        int[] all = ((String) text).codePoints().toArray();
        int start = Math.clamp(from, 0, all.length);
        return new String(all, start, Math.clamp(to, start, all.length) - start);
    }
}
