package dev.troupe.columnar.block;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.StructBuilder;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a block in the making. While only small dictionaries come in, it keeps ids into their concatenation, so
 * that the reader can still group and compare by id. It serves block after block.
 */
final class ColumnBuffer {
    private static final int MAX_ENTRIES = 512;

    /** The rows, or while {@link #dictionary} is set the entries that {@link #ids} refer to. */
    private final VectorBuilder values;

    private final Reservation memory;
    private @Nullable Dictionary dictionary;
    private int firstId;
    private int[] ids = {};
    private boolean[] nulls = {};
    private boolean anyNull;
    private int size;

    ColumnBuffer(DataType type, Reservation memory) {
        this.values = VectorBuilder.of(type, memory);
        this.memory = memory;
    }

    /** Appends the rows that {@code rows} lists, or with no list the first {@code count}. */
    void append(Vector source, int @Nullable [] rows, int count) {
        if (source instanceof DictionaryVector coded && admit(coded.dictionary())) {
            appendIds(coded, rows == null ? Vectors.identity(count) : rows, count);
        } else {
            flatten();
            values.append(source, rows, count);
        }
        size += count;
    }

    /** The bytes of the strings or nested values so far, or of the dictionary. Other values count as none. */
    int textBytes() {
        if (values instanceof ArrayBuilder || values instanceof StructBuilder) {
            return (int) Math.min(Integer.MAX_VALUE, bytes(values.vector(), size));
        }
        return values.size() > 0 && values.vector() instanceof BytesVector text ? text.ends()[values.size() - 1] : 0;
    }

    /** The rows so far, valid until the next change. Strings, or dictionary entries, lie end to end from 0. */
    Vector view() {
        if (values.size() > size) {
            flatten();
        }
        return dictionary == null ? Vectors.narrow(values.vector(), size) : coded();
    }

    void clear() {
        values.clear();
        dictionary = null;
        anyNull = false;
        size = 0;
    }

    @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
    private boolean admit(Dictionary next) {
        if (next == dictionary) {
            return true;
        }
        if ((dictionary == null && size > 0) || values.size() + (long) next.size() > MAX_ENTRIES) {
            return false;
        }
        dictionary = next;
        firstId = values.size();
        values.append(next.entries(), next.size());
        return true;
    }

    private void appendIds(DictionaryVector source, int[] rows, int count) {
        if (ids.length < size + count) {
            int capacity = Math.max(size + count, 2 * ids.length);
            memory.grow((long) (capacity - ids.length) * (Integer.BYTES + 1));
            ids = Arrays.copyOf(ids, capacity);
            nulls = Arrays.copyOf(nulls, capacity);
        }
        int[] sourceIds = source.ids();
        for (int i = 0; i < count; i++) {
            ids[size + i] = firstId + sourceIds[rows[i]];
        }
        boolean[] flags = source.nulls();
        Arrays.fill(nulls, size, size + count, false);
        for (int i = 0; flags != null && i < count; i++) {
            nulls[size + i] = flags[rows[i]];
        }
        anyNull |= flags != null;
    }

    private DictionaryVector coded() {
        return new DictionaryVector(
                new Dictionary((BytesVector) values.vector(), values.size()), ids, anyNull ? nulls : null);
    }

    private void flatten() {
        if (dictionary != null) {
            DictionaryVector coded = coded();
            BytesVector entries = (BytesVector) copy(coded.dictionary().entries(), values.size());
            Dictionary kept = new Dictionary(entries, values.size());
            values.clear();
            values.append(new DictionaryVector(kept, ids, coded.nulls()), size);
            dictionary = null;
        }
    }

    /** A copy of a {@link #view} that shares nothing with it and has no room to spare. */
    static Vector copy(Vector view, int count) {
        boolean[] flags = view.nulls();
        boolean[] nulls = flags == null ? null : Arrays.copyOf(flags, count);
        return switch (view) {
            case LongVector longs -> new LongVector(Arrays.copyOf(longs.values(), count), nulls);
            case DoubleVector doubles -> new DoubleVector(Arrays.copyOf(doubles.values(), count), nulls);
            case WideVector wide ->
                new WideVector(Arrays.copyOf(wide.highs(), count), Arrays.copyOf(wide.lows(), count), nulls);
            case BytesVector text ->
                new BytesVector(
                        Arrays.copyOf(text.data(), total(text.ends(), count)),
                        Arrays.copyOf(text.starts(), count),
                        Arrays.copyOf(text.ends(), count),
                        nulls);
            case ArrayVector arrays ->
                new ArrayVector(
                        copy(arrays.elements(), total(arrays.ends(), count)),
                        Arrays.copyOf(arrays.starts(), count),
                        Arrays.copyOf(arrays.ends(), count),
                        nulls);
            case StructVector structs ->
                new StructVector(
                        structs.fields().stream()
                                .map(field -> copy(field, count))
                                .toList(),
                        nulls);
            case DictionaryVector coded -> {
                int entries = coded.dictionary().size();
                Dictionary dictionary =
                        new Dictionary((BytesVector) copy(coded.dictionary().entries(), entries), entries);
                yield new DictionaryVector(dictionary, Arrays.copyOf(coded.ids(), count), nulls);
            }
        };
    }

    /** The length of {@code count} ranges that lie end to end from 0. */
    static int total(int[] ends, int count) {
        return count == 0 ? 0 : ends[count - 1];
    }

    /** The size of a {@link #copy}. */
    static long bytes(Vector view, int count) {
        long payload = switch (view) {
            case LongVector _, DoubleVector _ -> (long) Long.BYTES * count;
            case WideVector _ -> 2L * Long.BYTES * count;
            case BytesVector text -> 2L * Integer.BYTES * count + total(text.ends(), count);
            case ArrayVector arrays ->
                2L * Integer.BYTES * count + bytes(arrays.elements(), total(arrays.ends(), count));
            case StructVector structs ->
                structs.fields().stream()
                        .mapToLong(field -> bytes(field, count))
                        .sum();
            case DictionaryVector coded ->
                (long) Integer.BYTES * count
                        + bytes(coded.dictionary().entries(), coded.dictionary().size());
        };
        return payload + (view.nulls() == null ? 0 : count);
    }
}
