package dev.troupe.storage.cache;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
            case ArrayVector arrays -> Ranges.of(arrays, count);
            case StructVector structs ->
                new Fields(structs.fields().stream()
                        .map(field -> child(field, count))
                        .toList());
        };
    }

    /** Without a dictionary, which the shelf counts once. */
    long bytes();

    Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out);

    Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out);

    /** A part of a nested column. It keeps no dictionary, since a shelf accounts only for that of a flat column. */
    private static PackedColumn child(Vector vector, int count) {
        return new PackedColumn(
                vector instanceof DictionaryVector ? Vectors.flat(vector, count, new Scratch()) : vector, count);
    }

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

    /** Row {@code i} is the elements from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    record Ranges(PackedColumn elements, int[] offsets) implements PackedValues {
        static Ranges of(ArrayVector arrays, int count) {
            Elements elements = new Elements();
            Vector dense = elements.of(arrays, count).elements();
            int[] offsets = new int[count + 1];
            for (int i = 0; i < count; i++) {
                offsets[i + 1] = offsets[i] + arrays.length(i);
            }
            return new Ranges(child(dense, offsets[count]), offsets);
        }

        @Override
        public long bytes() {
            return elements.bytes() + (long) Integer.BYTES * offsets.length;
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            int first = offsets[from];
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            for (int i = 0; i < count; i++) {
                starts[i] = offsets[from + i] - first;
                ends[i] = offsets[from + i + 1] - first;
            }
            return new ArrayVector(
                    elements.slice(first, offsets[from + count] - first, out.child(0)), starts, ends, nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            int[] starts = PackedValues.gather(offsets, from, rows, count, out.starts(count));
            int[] ends = PackedValues.gather(offsets, from + 1, rows, count, out.ends(count));
            int[] picked = Elements.closeUp(starts, ends, count, out);
            return new ArrayVector(
                    elements.gather(0, picked, count == 0 ? 0 : ends[count - 1], out.child(0)), starts, ends, nulls);
        }
    }

    record Fields(List<PackedColumn> fields) implements PackedValues {
        @Override
        public long bytes() {
            return fields.stream().mapToLong(PackedColumn::bytes).sum();
        }

        @Override
        public Vector slice(int from, int count, boolean @Nullable [] nulls, Scratch out) {
            return new StructVector(
                    IntStream.range(0, fields.size())
                            .mapToObj(i -> fields.get(i).slice(from, count, out.child(i)))
                            .toList(),
                    nulls);
        }

        @Override
        public Vector gather(int from, int[] rows, int count, boolean @Nullable [] nulls, Scratch out) {
            return new StructVector(
                    IntStream.range(0, fields.size())
                            .mapToObj(i -> fields.get(i).gather(from, rows, count, out.child(i)))
                            .toList(),
                    nulls);
        }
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
