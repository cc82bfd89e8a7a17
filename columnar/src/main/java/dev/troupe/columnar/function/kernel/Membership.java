package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.OrderedBytes;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Kernels for {@code IN} over constants. */
public final class Membership {
    /** Longs that lie closer together than this are looked up in a bitmap. */
    private static final long BITMAP_SPAN = 1 << 16;

    private Membership() {}

    public static Kernel of(InList in) {
        List<Object> items =
                in.items().stream().map(Literal::value).filter(Objects::nonNull).toList();
        Kernel test = switch (Lane.of(in.value().type())) {
            case BYTES -> texts(items);
            case NESTED -> nested(items, in.value().type());
            case DOUBLE -> doubles(items);
            case LONG ->
                in.value().type() instanceof DecimalType
                        ? decimals(in, items)
                        : longs(items.stream().mapToLong(Long.class::cast));
        };
        return items.size() == in.items().size() ? test : unknownUnlessFound(test);
    }

    private static Kernel unknownUnlessFound(Kernel test) {
        return (arguments, nulls, count, out) -> {
            long[] found = ((LongVector) test.apply(arguments, nulls, count, out)).values();
            boolean[] unknown = Flags.copy(nulls, count, out);
            for (int i = 0; i < count; i++) {
                unknown[i] |= found[i] == 0;
            }
            return new LongVector(found, unknown);
        };
    }

    private static Kernel longs(LongStream items) {
        long[] sorted = items.sorted().toArray();
        if (sorted.length == 0 || Long.compareUnsigned(sorted[sorted.length - 1] - sorted[0], BITMAP_SPAN) >= 0) {
            return Kernel.longs(value -> ~Arrays.binarySearch(sorted, value) >>> 31);
        }
        long first = sorted[0];
        long[] bitmap = new long[Integer.highestOneBit((int) (sorted[sorted.length - 1] - first) / Long.SIZE + 1) * 2];
        for (long item : sorted) {
            bitmap[(int) (item - first) >>> 6] |= 1L << (item - first);
        }
        long outside = -((long) bitmap.length * Long.SIZE);
        return Kernel.longs(value -> {
            long offset = value - first;
            long beyond = offset & outside;
            return (bitmap[((int) offset >>> 6) & (bitmap.length - 1)] >>> offset) & (~(beyond | -beyond) >>> 63);
        });
    }

    private static Kernel doubles(List<Object> items) {
        Kernel test = longs(items.stream().mapToLong(item -> Comparisons.key((Double) item)));
        Scratch scratch = new Scratch();
        Vector[] keys = new Vector[1];
        return (arguments, nulls, count, out) -> {
            keys[0] = new LongVector(Comparisons.keys(((DoubleVector) arguments[0]).values(), count, scratch), nulls);
            return test.apply(keys, nulls, count, out);
        };
    }

    private static Kernel nested(List<Object> items, DataType type) {
        VectorBuilder constants = VectorBuilder.unreserved(type);
        items.forEach(constants::appendValue);
        BytesVector spelt = OrderedBytes.of(constants.vector(), items.size(), new Scratch());
        Kernel test = texts(IntStream.range(0, items.size())
                .mapToObj(i -> Objects.requireNonNull(Values.get(spelt, i, Primitive.BINARY)))
                .toList());
        Scratch scratch = new Scratch();
        return (arguments, nulls, count, out) ->
                test.apply(new Vector[] {OrderedBytes.of(arguments[0], count, scratch)}, nulls, count, out);
    }

    private static Kernel decimals(InList in, List<Object> items) {
        Kernel narrow = longs(items.stream()
                .map(item -> ((BigDecimal) item).unscaledValue())
                .filter(unscaled -> unscaled.bitLength() < Long.SIZE)
                .mapToLong(BigInteger::longValue));
        Set<Object> all = Set.copyOf(items);
        Kernel wide = Kernel.rows(in, row -> row.set(all.contains(row.decimal(0))));
        return (arguments, nulls, count, out) ->
                (arguments[0] instanceof LongVector ? narrow : wide).apply(arguments, nulls, count, out);
    }

    /** An open-addressing table, kept sparse so that most misses end at an empty slot. */
    private static Kernel texts(List<Object> items) {
        @Nullable Needle[] slots = new Needle[Integer.highestOneBit(items.size() + 8) * 8];
        int mask = slots.length - 1;
        for (Object item : Set.copyOf(items)) {
            byte[] bytes = ((Bytes) item).array();
            int slot = (int) Hashing.of(bytes, 0, bytes.length) & mask;
            while (slots[slot] != null) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = new Needle(bytes);
        }
        return Kernel.texts((data, start, end) -> {
            for (int slot = (int) Hashing.of(data, start, end) & mask; ; slot = (slot + 1) & mask) {
                Needle item = slots[slot];
                if (item == null || item.isAll(data, start, end)) {
                    return item != null;
                }
            }
        });
    }
}
