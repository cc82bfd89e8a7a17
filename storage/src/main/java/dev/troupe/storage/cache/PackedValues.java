package dev.troupe.storage.cache;

import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The payload of a {@link PackedColumn}, in one form for each kind of vector. */
@SuppressWarnings("ArrayRecordComponent")
sealed interface PackedValues {
    static PackedValues of(Vector vector, int count) {
        return switch (vector) {
            case LongVector longs -> new Longs(PackedLongs.of(longs.values(), count));
            case WideVector wide -> new Wide(PackedLongs.of(wide.highs(), count), PackedLongs.of(wide.lows(), count));
            case DoubleVector doubles -> new Doubles(Arrays.copyOf(doubles.values(), count));
            case BytesVector strings -> Strings.of(strings, count);
            case DictionaryVector coded ->
                coded.dictionary().size() <= 1 << Byte.SIZE
                        ? ByteIds.of(coded, count)
                        : new IntIds(coded.dictionary(), Arrays.copyOf(coded.ids(), count));
        };
    }

    /** Without a dictionary, which the shelf counts once. */
    long bytes();

    Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out);

    Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out);

    private static int[] gather(int[] source, int from, int[] rows, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = source[from + rows[i]];
        }
        return out;
    }

    private static int[] slice(int[] source, int from, int count, int[] out) {
        System.arraycopy(source, from, out, 0, count);
        return out;
    }

    record Longs(PackedLongs values) implements PackedValues {
        @Override
        public long bytes() {
            return values.bytes();
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return new LongVector(values.slice(from, count, out.longs(count)), nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            return new LongVector(values.gather(from, rows, count, out.longs(count)), nulls);
        }
    }

    record Wide(PackedLongs highs, PackedLongs lows) implements PackedValues {
        @Override
        public long bytes() {
            return highs.bytes() + lows.bytes();
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return new WideVector(
                    highs.slice(from, count, out.highs(count)), lows.slice(from, count, out.longs(count)), nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            return new WideVector(
                    highs.gather(from, rows, count, out.highs(count)),
                    lows.gather(from, rows, count, out.longs(count)),
                    nulls);
        }
    }

    record Doubles(double[] values) implements PackedValues {
        @Override
        public long bytes() {
            return (long) Double.BYTES * values.length;
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return Vectors.slice(new DoubleVector(values, null), from, count, out)
                    .withNulls(nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            double[] picked = out.doubles(count);
            for (int i = 0; i < count; i++) {
                picked[i] = values[from + rows[i]];
            }
            return new DoubleVector(picked, nulls);
        }
    }

    /** Row {@code i} is {@code data} from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    record Strings(byte[] data, int[] offsets) implements PackedValues {
        static Strings of(BytesVector strings, int count) {
            int[] offsets = new int[count + 1];
            for (int i = 0; i < count; i++) {
                offsets[i + 1] =
                        Math.addExact(offsets[i], strings.isNull(i) ? 0 : strings.ends()[i] - strings.starts()[i]);
            }
            byte[] data = new byte[offsets[count]];
            // Values that lie side by side, as most do, are copied together.
            for (int first = 0, next = 1; first < count; first = next++) {
                while (next < count
                        && strings.starts()[next] - strings.starts()[first] == offsets[next] - offsets[first]) {
                    next++;
                }
                System.arraycopy(
                        strings.data(), strings.starts()[first], data, offsets[first], offsets[next] - offsets[first]);
            }
            return new Strings(data, offsets);
        }

        @Override
        public long bytes() {
            return data.length + (long) Integer.BYTES * offsets.length;
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return new BytesVector(
                    data,
                    PackedValues.slice(offsets, from, count, out.starts(count)),
                    PackedValues.slice(offsets, from + 1, count, out.ends(count)),
                    nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            return new BytesVector(
                    data,
                    PackedValues.gather(offsets, from, rows, count, out.starts(count)),
                    PackedValues.gather(offsets, from + 1, rows, count, out.ends(count)),
                    nulls);
        }
    }

    record ByteIds(Dictionary dictionary, byte[] ids) implements PackedValues {
        static ByteIds of(DictionaryVector coded, int count) {
            int[] wide = coded.ids();
            byte[] ids = new byte[count];
            for (int i = 0; i < count; i++) {
                ids[i] = (byte) wide[i];
            }
            return new ByteIds(coded.dictionary(), ids);
        }

        @Override
        public long bytes() {
            return ids.length;
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            int[] wide = out.ids(count);
            for (int i = 0; i < count; i++) {
                wide[i] = ids[from + i] & 0xFF;
            }
            return new DictionaryVector(dictionary, wide, nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            int[] wide = out.ids(count);
            for (int i = 0; i < count; i++) {
                wide[i] = ids[from + rows[i]] & 0xFF;
            }
            return new DictionaryVector(dictionary, wide, nulls);
        }
    }

    record IntIds(Dictionary dictionary, int[] ids) implements PackedValues {
        @Override
        public long bytes() {
            return (long) Integer.BYTES * ids.length;
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return new DictionaryVector(dictionary, PackedValues.slice(ids, from, count, out.ids(count)), nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            return new DictionaryVector(dictionary, PackedValues.gather(ids, from, rows, count, out.ids(count)), nulls);
        }
    }
}
