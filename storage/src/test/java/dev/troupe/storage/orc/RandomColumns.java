package dev.troupe.storage.orc;

import dev.troupe.columnar.vector.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns made of short stretches with different patterns, so that a writer uses every kind of run. */
final class RandomColumns {
    /** The first column numbers the rows. */
    static final String FIELDS = "id:bigint,flag:boolean,tiny:tinyint,small:smallint,whole:int,big:bigint,single:float,"
            + "twice:double,day:date,cents:decimal(3,2),money:decimal(15,2),longest:decimal(18,6),huge:decimal(38,10),"
            + "few:string,many:string,blob:binary,moment:timestamp with local time zone,"
            + "list:array<int>,table:map<string,array<decimal(15,2)>>,pair:struct<a:boolean,b:struct<c:string,d:double>>,either:uniontype<bigint,string>";

    private final Random random;
    private final int rows;

    RandomColumns(Random random, int rows) {
        this.random = random;
        this.rows = rows;
    }

    List<?>[] columns() {
        return new List<?>[] {
            Scans.numbers(0, rows),
            column(2, value -> value & 1),
            column(8, value -> value),
            column(16, value -> value),
            column(32, value -> value),
            column(64, value -> value),
            column(32, value -> (double) Float.intBitsToFloat((int) value)),
            column(64, Double::longBitsToDouble),
            column(17, value -> value),
            column(6, value -> BigDecimal.valueOf(value, 2)),
            column(40, value -> BigDecimal.valueOf(value, 2)),
            column(60, value -> BigDecimal.valueOf(value, 6)),
            column(
                    63,
                    value -> new BigDecimal(
                            BigInteger.valueOf(value).multiply(BigInteger.valueOf(Math.abs(value))), 10)),
            column(random.nextInt(1, 9), value -> Bytes.of(value == 0 ? "" : "é" + value)),
            column(14, value -> Bytes.of(Long.toString(value).repeat((int) (value & 7)))),
            column(64, value -> new Bytes(BigInteger.valueOf(value).toByteArray())),
            // ORC cannot tell the last second before 1970 from the first after it.
            column(52, value -> value < 0 && value > -1_000_000 ? -value : value),
            lists(column(32, value -> value)),
            entries(lists(lists(column(40, value -> BigDecimal.valueOf(value, 2))))),
            structs(
                    column(2, value -> value & 1),
                    structs(column(9, value -> Bytes.of("s" + value)), column(64, Double::longBitsToDouble))),
            column(
                    20,
                    value -> value % 3 == 0 ? Arrays.asList(null, Bytes.of("u" + value)) : Arrays.asList(value, null)),
        };
    }

    /** Short runs of {@code elements}, from anywhere in them. */
    private List<@Nullable Object> lists(List<?> elements) {
        return column(12, value -> {
            int start = Math.floorMod(value * 31, rows - 8);
            return elements.subList(start, start + (int) (value & 3));
        });
    }

    /** Each list as a map, under the positions of its elements. */
    private static List<@Nullable Object> entries(List<@Nullable Object> lists) {
        return lists.stream()
                .<@Nullable Object>map(row -> row instanceof List<?> values
                        ? IntStream.range(0, values.size())
                                .mapToObj(i -> Arrays.asList(Bytes.of("k" + i), values.get(i)))
                                .toList()
                        : null)
                .toList();
    }

    private List<@Nullable Object> structs(List<?> first, List<?> second) {
        return column(
                12,
                value -> Arrays.asList(
                        first.get(Math.floorMod(value, rows)), second.get(Math.floorMod(value * 7, rows))));
    }

    /** Values made from signed numbers of up to {@code bits}. */
    private List<@Nullable Object> column(int bits, LongFunction<Object> value) {
        List<@Nullable Object> column = new ArrayList<>();
        boolean hasNulls = random.nextBoolean();
        while (column.size() < rows) {
            LongSupplier pattern = pattern(random.nextInt(1, bits + 1));
            double nulls = hasNulls ? new double[] {0, 0, 0.05, 0.9, 1}[random.nextInt(5)] : 0;
            int length = 1 + random.nextInt(random.nextInt(4) == 0 ? 1500 : 14);
            for (int i = 0; i < length && column.size() < rows; i++) {
                column.add(random.nextDouble() < nulls ? null : value.apply(pattern.getAsLong() << -bits >> -bits));
            }
        }
        return column;
    }

    private LongSupplier pattern(int bits) {
        long[] last = {signed(bits)};
        long step = signed(Math.max(1, bits - 8));
        int smallBits = Math.max(1, bits / 3);
        return switch (random.nextInt(7)) {
            case 0 -> () -> last[0];
            case 1 -> () -> last[0] += step;
            case 2 -> () -> last[0] += Long.signum(step) * (1 + Math.abs(signed(smallBits)));
            case 3 -> () -> random.nextInt(40) == 0 ? Math.abs(signed(bits)) : signed(smallBits);
            case 4 ->
                () -> {
                    last[0] = random.nextInt(4) == 0 ? signed(bits) : last[0];
                    return last[0];
                };
            case 5 -> () -> Math.abs(signed(bits));
            default -> () -> signed(bits);
        };
    }

    private long signed(int bits) {
        return random.nextLong() >> -bits;
    }
}
