package dev.troupe.columnar.function;

import static dev.troupe.columnar.evaluate.Expressions.call;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.columnar.evaluate.Sample;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Comparisons in every lane, against the places of values in lists that are written in ascending order. */
class ComparisonTest {
    private static final Map<String, IntPredicate> OPERATORS = new TreeMap<>(Map.<String, IntPredicate>of(
            "=", order -> order == 0,
            "!=", order -> order != 0,
            "<", order -> order < 0,
            "<=", order -> order <= 0,
            ">", order -> order > 0,
            ">=", order -> order >= 0));

    private final Random random = new Random(3);

    record Ascending(DataType type, List<?> values) {
        int order(Object left, Object right) {
            return rank(left) - rank(right);
        }

        private int rank(Object value) {
            return values.indexOf(value.equals(-0.0) ? 0.0 : value);
        }

        Literal literal(Object value) {
            return new Literal(Values.fromExternal(value, type), type);
        }
    }

    static Stream<Ascending> lists() {
        return Stream.of(
                new Ascending(BOOLEAN, List.of(false, true)),
                new Ascending(INT, List.of(-200, -1, 0, 1, 63, 64, 4096)),
                new Ascending(BIGINT, List.of(Long.MIN_VALUE, -1L, 0L, 1L << 32, Long.MAX_VALUE - 1, Long.MAX_VALUE)),
                new Ascending(
                        DOUBLE,
                        List.of(
                                Double.NEGATIVE_INFINITY,
                                -2.0,
                                -1.0,
                                -0.0,
                                0.0,
                                1e-300,
                                Double.POSITIVE_INFINITY,
                                Double.NaN)),
                new Ascending(new DecimalType(5, 2), decimals("-1.50", "0.00", "0.01", "999.99")),
                new Ascending(
                        new DecimalType(38, 0),
                        decimals("-18446744073709551616", "-1", "0", "9223372036854775808", "18446744073709551616")),
                new Ascending(
                        STRING,
                        List.of("", "a", "a\0", "abcdefgh", "abcdefghi", "abcdefghj", "z", "é", "\uFFFD", "😀")));
    }

    @ParameterizedTest
    @MethodSource("lists")
    void comparesColumnsAndConstants(Ascending list) {
        Sample sample = new Sample(random);
        ColumnRef a = sample.column(list.type(), () -> pick(list));
        ColumnRef b = sample.column(list.type(), () -> pick(list));
        OPERATORS.forEach((operator, holds) -> {
            sample.checkStrict(call(operator, a, b), row -> holds.test(list.order(row[0], row[1])));
            for (Object constant :
                    List.of(list.values().getFirst(), pick(list), list.values().getLast())) {
                sample.checkStrict(
                        call(operator, list.literal(constant), a), row -> holds.test(list.order(constant, row[0])));
            }
        });
        sample.check(
                call("<=>", a, b),
                row -> (row[0] == null || row[1] == null)
                        ? Objects.equals(row[0], row[1])
                        : list.order(row[0], row[1]) == 0);
        sample.check(
                call("greatest", a, b),
                row -> row[0] == null || (row[1] != null && list.order(row[0], row[1]) < 0) ? row[1] : row[0]);
    }

    @ParameterizedTest
    @MethodSource("lists")
    void testsRangesAndLists(Ascending list) {
        Sample sample = new Sample(random);
        ColumnRef a = sample.column(list.type(), () -> pick(list));
        for (int i = 0; i < 6; i++) {
            Object x = pick(list);
            Object y = pick(list);
            sample.checkStrict(
                    call("between", a, list.literal(x), list.literal(y)),
                    row -> list.order(row[0], x) >= 0 && list.order(row[0], y) <= 0);
            sample.checkStrict(
                    call("in", a, list.literal(x), list.literal(y)),
                    row -> list.order(row[0], x) == 0 || list.order(row[0], y) == 0);
            sample.checkStrict(call("in", a, list.literal(x), null), row -> list.order(row[0], x) == 0 ? true : null);
        }
    }

    private Object pick(Ascending list) {
        return list.values().get(random.nextInt(list.values().size()));
    }

    private static List<BigDecimal> decimals(String... texts) {
        return Arrays.stream(texts).map(BigDecimal::new).toList();
    }
}
