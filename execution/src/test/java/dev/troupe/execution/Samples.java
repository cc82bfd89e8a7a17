package dev.troupe.execution;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kinds of values to draw test data from, with the awkward ones of each lane first. */
@SuppressWarnings("ImmutableEnumChecker") // Types are immutable, and the functions hold no state.
enum Samples {
    DENSE(Primitive.INT, i -> i - 3L),
    GAPPY(Primitive.BIGINT, i -> i * 37L - 100),
    SPARSE(Primitive.BIGINT, i -> i * 1_000_000_007L),
    EXTREME(Primitive.BIGINT, i -> i % 2 == 0 ? Long.MIN_VALUE + i / 2 : Long.MAX_VALUE - i / 2),
    DECIMALS(new DecimalType(9, 2), i -> BigDecimal.valueOf(i * 3L - 4, 2)),
    WIDE(new DecimalType(38, 0), Samples::wide),
    DOUBLES(Primitive.DOUBLE, Samples::floating),
    STRINGS(Primitive.STRING, Samples::string);

    private static final double[] SPECIAL_DOUBLES = {
        0.0,
        -0.0,
        Double.NaN,
        Double.longBitsToDouble(0xFFF8_0000_0000_0001L),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };
    private static final String[] SPECIAL_STRINGS = {"", "\0", "abcdefg", "abcdefg\0", "abcdefgh", "é", "a"};

    final DataType type;

    private final IntFunction<Object> values;

    Samples(DataType type, IntFunction<Object> values) {
        this.type = type;
        this.values = values;
    }

    static Samples any(Random random) {
        return values()[random.nextInt(values().length)];
    }

    /** Rows with a column of each kind, each from {@code distinct} values or with some chance NULL. */
    static List<List<Object>> rows(List<Samples> kinds, int count, int distinct, double nullChance, Random random) {
        return Stream.generate(() -> kinds.stream()
                        .map(kind -> random.nextDouble() < nullChance ? null : kind.value(random.nextInt(distinct)))
                        .toList())
                .limit(count)
                .toList();
    }

    /** How often each row occurs. */
    static Map<List<Object>, Long> counted(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    Object value(int number) {
        return values.apply(number);
    }

    /** Numbers that agree in their low 64 bits, and with 1 and 3 two that hash alike. */
    private static Object wide(int i) {
        BigInteger value = i == 3
                ? Values.bigInteger(1, 1 - 0x9E3779B97F4A7C15L)
                : BigInteger.valueOf(i % 4 == 0 ? -i : i % 2)
                        .add(BigInteger.valueOf(i / 2 * (i % 3 - 1L)).shiftLeft(64));
        return new BigDecimal(value);
    }

    private static Object floating(int i) {
        return i < SPECIAL_DOUBLES.length ? SPECIAL_DOUBLES[i] : (i % 2 == 0 ? i : -i) / 8.0;
    }

    private static Object string(int i) {
        return Bytes.of(i < SPECIAL_STRINGS.length ? SPECIAL_STRINGS[i] : "a long common prefix, ".repeat(i % 3) + i);
    }
}
