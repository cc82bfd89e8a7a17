package dev.troupe.columnar.vector;

import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves values between the forms of a vector. Results live in the given {@link Scratch} and may share the source's arrays. */
public final class Vectors {
    /** More text than this does not stay in a core's cache. */
    private static final int CACHED_BYTES = 1 << 22;

    private static volatile int[] identity = {};

    /** Written only so that the compiler keeps the reads of {@link #prefetched}. */
    @SuppressWarnings("UnusedVariable")
    private static int fetched;

    private Vectors() {}

    /** An array that starts 0, 1, 2 … and is at least {@code count} long. It is shared: never write to it. */
    public static int[] identity(int count) {
        int[] rows = identity;
        if (rows.length < count) {
            rows = IntStream.range(0, Math.max(count, 1 << 14)).toArray();
            identity = rows;
        }
        return rows;
    }

    /** Row {@code i} of the result is row {@code rows[i]} of the source. */
    public static Vector gather(Vector source, int[] rows, int count, Scratch out) {
        boolean[] nulls = gatherNulls(source.nulls(), rows, count, out);
        return switch (source) {
            case LongVector longs -> new LongVector(gather(longs.values(), rows, count, out.longs(count), 0), nulls);
            case DoubleVector doubles ->
                new DoubleVector(gather(doubles.values(), rows, count, out.doubles(count), 0), nulls);
            case WideVector wide ->
                new WideVector(
                        gather(wide.highs(), rows, count, out.highs(count), 0),
                        gather(wide.lows(), rows, count, out.longs(count), 0),
                        nulls);
            case BytesVector bytes -> prefetched(ranges(bytes, rows, count, nulls, out), count);
            case DictionaryVector coded ->
                new DictionaryVector(coded.dictionary(), gather(coded.ids(), rows, count, out.ids(count)), nulls);
            case ArrayVector arrays ->
                new ArrayVector(
                        arrays.elements(),
                        gather(arrays.starts(), rows, count, out.starts(count)),
                        gather(arrays.ends(), rows, count, out.ends(count)),
                        nulls);
            case StructVector structs ->
                eachField(structs, nulls, out, (field, own) -> gather(field, rows, count, own));
        };
    }

    /** Like {@link #gather}, with NULL for a negative position. It changes {@code positions}. */
    public static Vector gatherOrNull(Vector values, DataType type, int[] positions, int count, Scratch out) {
        int readable = -1;
        for (int i = 0; i < count; i++) {
            readable = Math.max(readable, positions[i]);
        }
        if (readable < 0) {
            return constant(type, null, count);
        }
        boolean[] nulls = out.nulls(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = positions[i] < 0 || values.isNull(positions[i]);
            any |= nulls[i];
            positions[i] = positions[i] < 0 ? readable : positions[i];
        }
        return gather(values.withNulls(null), positions, count, out).withNulls(any ? nulls : null);
    }

    /** The {@code count} rows from {@code from} on. */
    public static Vector slice(Vector source, int from, int count, Scratch out) {
        if (from == 0) {
            return source;
        }
        boolean[] flags = source.nulls();
        boolean[] nulls = flags == null ? null : copy(flags, from, count, out.nulls(count));
        return switch (source) {
            case LongVector longs -> new LongVector(copy(longs.values(), from, count, out.longs(count)), nulls);
            case DoubleVector doubles ->
                new DoubleVector(copy(doubles.values(), from, count, out.doubles(count)), nulls);
            case WideVector wide ->
                new WideVector(
                        copy(wide.highs(), from, count, out.highs(count)),
                        copy(wide.lows(), from, count, out.longs(count)),
                        nulls);
            case BytesVector bytes ->
                new BytesVector(
                        bytes.data(),
                        copy(bytes.starts(), from, count, out.starts(count)),
                        copy(bytes.ends(), from, count, out.ends(count)),
                        nulls);
            case DictionaryVector coded ->
                new DictionaryVector(coded.dictionary(), copy(coded.ids(), from, count, out.ids(count)), nulls);
            case ArrayVector arrays ->
                new ArrayVector(
                        arrays.elements(),
                        copy(arrays.starts(), from, count, out.starts(count)),
                        copy(arrays.ends(), from, count, out.ends(count)),
                        nulls);
            case StructVector structs -> eachField(structs, nulls, out, (field, own) -> slice(field, from, count, own));
        };
    }

    /** The {@code count} rows from {@code from} on of each column. */
    public static List<Vector> slice(Batch source, int from, int count, Scratch out) {
        return IntStream.range(0, source.width())
                .mapToObj(i -> slice(source.column(i), from, count, out.child(i)))
                .toList();
    }

    private static StructVector eachField(
            StructVector structs, boolean @Nullable [] nulls, Scratch out, BiFunction<Vector, Scratch, Vector> change) {
        Vector[] fields = new Vector[structs.fields().size()];
        Arrays.setAll(fields, i -> change.apply(structs.field(i), out.child(i)));
        return new StructVector(List.of(fields), nulls);
    }

    /** A vector of the bytes lane without its dictionary, if it had one. No bytes are copied. */
    public static BytesVector flat(Vector source, int count, Scratch out) {
        return source instanceof DictionaryVector coded
                ? ranges(coded.dictionary().entries(), coded.ids(), count, coded.nulls(), out)
                : (BytesVector) source;
    }

    /** A vector of the long lane in 128 bits. */
    public static WideVector wide(Vector source, int count, Scratch out) {
        if (source instanceof LongVector(long[] lows, boolean[] nulls)) {
            long[] highs = out.highs(count);
            for (int i = 0; i < count; i++) {
                highs[i] = lows[i] >> 63;
            }
            return new WideVector(highs, lows, nulls);
        }
        return (WideVector) source;
    }

    /** A vector of the long lane in 64 bits if all its values fit, and otherwise unchanged. */
    public static Vector narrow(Vector source, int count) {
        if (source instanceof WideVector(long[] highs, long[] lows, boolean[] nulls)) {
            for (int i = 0; i < count; i++) {
                if (highs[i] != lows[i] >> 63 && (nulls == null || !nulls[i])) {
                    return source;
                }
            }
            return new LongVector(lows, nulls);
        }
        return source;
    }

    /** A new vector of {@code count} equal rows, to be made once and used for every batch. */
    public static Vector constant(DataType type, @Nullable Object value, int count) {
        VectorBuilder one = VectorBuilder.unreserved(type);
        one.appendValue(value);
        Vector single = one.vector();
        if (single instanceof BytesVector bytes) {
            single = new DictionaryVector(new Dictionary(bytes, 1), new int[1], bytes.nulls());
        }
        return gather(single, new int[count], count, new Scratch());
    }

    /**
     * Reads a byte of each string that is scattered over much text. A loop as plain as this waits for many of them at once,
     * where one that hashes or compares them would wait for each in turn.
     */
    private static BytesVector prefetched(BytesVector strings, int count) {
        byte[] data = strings.data();
        if (data.length > CACHED_BYTES) {
            int[] starts = strings.starts();
            int sum = 0;
            for (int i = 0; i < count; i++) {
                sum += data[Math.min(starts[i], data.length - 1)];
            }
            fetched = sum;
        }
        return strings;
    }

    private static BytesVector ranges(
            BytesVector source, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
        return new BytesVector(
                source.data(),
                gather(source.starts(), rows, count, out.starts(count)),
                gather(source.ends(), rows, count, out.ends(count)),
                nulls);
    }

    static boolean @Nullable [] gatherNulls(boolean @Nullable [] source, int[] rows, int count, Scratch out) {
        if (source == null) {
            return null;
        }
        boolean[] nulls = out.nulls(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = source[rows[i]];
            any |= nulls[i];
        }
        return any ? nulls : null;
    }

    /** Puts {@code source[rows[i]]} in {@code target[at + i]}, and returns {@code target}. */
    public static long[] gather(long[] source, int[] rows, int count, long[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[i]];
        }
        return target;
    }

    static double[] gather(double[] source, int[] rows, int count, double[] target, int at) {
        for (int i = 0; i < count; i++) {
            target[at + i] = source[rows[i]];
        }
        return target;
    }

    /** Fills and returns {@code target}, with {@code source[rows[i]]} at each {@code i}. */
    public static int[] gather(int[] source, int[] rows, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = source[rows[i]];
        }
        return target;
    }

    private static <A> A copy(A source, int from, int count, A target) {
        System.arraycopy(source, from, target, 0, count);
        return target;
    }
}
