package dev.troupe.storage.parquet.write;

import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bounds of a batch's values, as a file may note them. */
final class Extremes {
    /** Longer strings have bounds that are cut short. */
    private static final int MOST_BOUND_BYTES = 64;

    private Extremes() {}

    /** There is at least one value, and none is NULL. NaN leaves them without bounds, since readers differ about it. */
    static Range of(Vector values, int count, DataType type, Scratch scratch) {
        return switch (values) {
            case LongVector longs -> ofLongs(longs.values(), count, type);
            case DoubleVector doubles -> ofDoubles(doubles.values(), count);
            case WideVector wide -> ofWide(wide, count, type);
            case BytesVector strings -> ofStrings(strings, count);
            case DictionaryVector coded ->
                coded.dictionary().size() < count
                        ? ofUsedEntries(coded, count, scratch)
                        : ofStrings(Vectors.flat(coded, count, scratch), count);
            case ArrayVector _, StructVector _ -> throw new IllegalArgumentException(type + " is no leaf");
        };
    }

    /** The length of the strings or binary values together. */
    static long totalBytes(Vector values, int count, Scratch scratch) {
        BytesVector strings = Vectors.flat(values, count, scratch);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += strings.ends()[i] - strings.starts()[i];
        }
        return total;
    }

    private static Range ofLongs(long[] values, int count, DataType type) {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
        return between(new LongVector(new long[] {low, high}, null), 0, 1, type);
    }

    private static Range ofDoubles(double[] values, int count) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
        return Double.isNaN(low) ? Range.ALL : Range.closed(low == 0 ? -0.0 : low, high == 0 ? 0.0 : high);
    }

    private static Range ofWide(WideVector values, int count, DataType type) {
        int low = 0;
        int high = 0;
        for (int i = 1; i < count; i++) {
            low = isLess(values, i, low) ? i : low;
            high = isLess(values, high, i) ? i : high;
        }
        return between(values, low, high, type);
    }

    private static boolean isLess(WideVector values, int left, int right) {
        long[] highs = values.highs();
        return highs[left] != highs[right]
                ? highs[left] < highs[right]
                : Long.compareUnsigned(values.lows()[left], values.lows()[right]) < 0;
    }

    private static Range ofUsedEntries(DictionaryVector coded, int count, Scratch scratch) {
        int size = coded.dictionary().size();
        boolean[] used = scratch.nulls(size);
        Arrays.fill(used, 0, size, false);
        for (int i = 0; i < count; i++) {
            used[coded.ids()[i]] = true;
        }
        int[] ids = scratch.ids(size);
        int distinct = 0;
        for (int id = 0; id < size; id++) {
            ids[distinct] = id;
            distinct += used[id] ? 1 : 0;
        }
        return ofStrings(
                Vectors.flat(new DictionaryVector(coded.dictionary(), ids, null), distinct, scratch), distinct);
    }

    private static Range ofStrings(BytesVector values, int count) {
        int low = 0;
        int high = 0;
        for (int i = 1; i < count; i++) {
            if (isLess(values, i, low)) {
                low = i;
            } else if (isLess(values, high, i)) {
                high = i;
            }
        }
        return Range.closed(cutShort(values, low, false), cutShort(values, high, true));
    }

    private static boolean isLess(BytesVector values, int left, int right) {
        byte[] data = values.data();
        int leftStart = values.starts()[left];
        int rightStart = values.starts()[right];
        int leftEnd = values.ends()[left];
        int rightEnd = values.ends()[right];
        // Most pairs differ at once.
        if (leftStart < leftEnd && rightStart < rightEnd && data[leftStart] != data[rightStart]) {
            return (data[leftStart] & 0xFF) < (data[rightStart] & 0xFF);
        }
        return Arrays.compareUnsigned(data, leftStart, leftEnd, data, rightStart, rightEnd) < 0;
    }

    /** A long value is cut after an ASCII character, which is {@code raised} for an upper bound, so that it stays UTF-8. */
    private static @Nullable Bytes cutShort(BytesVector values, int row, boolean raised) {
        int start = values.starts()[row];
        if (values.ends()[row] - start <= MOST_BOUND_BYTES) {
            return new Bytes(Arrays.copyOfRange(values.data(), start, values.ends()[row]));
        }
        int end = start + MOST_BOUND_BYTES;
        while (end > start && (values.data()[end - 1] & 0xFF) >= Byte.MAX_VALUE) {
            end--;
        }
        byte[] prefix = Arrays.copyOfRange(values.data(), start, end);
        if (raised && prefix.length == 0) {
            return null;
        }
        if (raised) {
            prefix[prefix.length - 1]++;
        }
        return new Bytes(prefix);
    }

    private static Range between(Vector values, int low, int high, DataType type) {
        return Range.closed(Values.get(values, low, type), Values.get(values, high, type));
    }
}
