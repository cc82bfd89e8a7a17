package dev.troupe.storage.stats;

import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.ValueText;
import dev.troupe.types.DataType;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/** The statistics of the part of a column that has been seen so far. Tallies of different parts can be merged. */
final class ColumnTally {
    /** A standard error of 0.8%. */
    private static final int LOG_REGISTERS = 14;

    static final int BYTES = (1 << LOG_REGISTERS) + SpreadSketch.BYTES;

    /** Bounds only guide plans, so the start of a long string will do. */
    static final int LONGEST_VALUE = 64;

    /** A guess at the size of an array, a map or a struct. Those have no bounds. */
    private static final int NESTED_BYTES = 64;

    private final DataType type;
    private final RowHasher hasher = new RowHasher();
    private final Scratch scratch = new Scratch();
    private final SpreadSketch spread;
    private HllSketch sketch = new HllSketch(LOG_REGISTERS, TgtHllType.HLL_8);
    private long rows;
    private long values;
    private long bytes;
    private @Nullable Object min;
    private @Nullable Object max;

    ColumnTally(DataType type) {
        this.type = type;
        spread = new SpreadSketch(type);
    }

    static void writeBlock(DataOutput out, byte[] block) throws IOException {
        out.writeInt(block.length);
        out.write(block);
    }

    static byte[] readBlock(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    void addNulls(long count) {
        rows += count;
    }

    void add(Vector column, int size) {
        rows += size;
        int[] present = scratch.ids(size);
        int count = 0;
        long[] hashes = hasher.hash(List.of(column), size);
        boolean[] nulls = column.nulls();
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                present[count++] = row;
                sketch.update(hashes[row]);
            }
        }
        if (count == 0) {
            return;
        }
        values += count;
        if (type.isNested()) {
            bytes += (long) count * NESTED_BYTES;
            return;
        }
        Vector flat = Lane.of(type) == Lane.BYTES ? Vectors.flat(column, size, scratch) : column;
        bytes += flat instanceof BytesVector strings ? length(strings, present, count) : (long) count * Long.BYTES;
        spread.add(flat, present, count);
        int least = present[0];
        int greatest = least;
        for (int i = 1; i < count; i++) {
            least = precedes(flat, present[i], least) ? present[i] : least;
            greatest = precedes(flat, greatest, present[i]) ? present[i] : greatest;
        }
        include(Values.get(flat, least, type));
        include(Values.get(flat, greatest, type));
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(rows);
        out.writeLong(values);
        out.writeLong(bytes);
        if (min != null && max != null) {
            out.writeUTF(ValueText.format(min));
            out.writeUTF(ValueText.format(max));
        }
        writeBlock(out, sketch.copyAs(TgtHllType.HLL_4).toCompactByteArray());
        spread.write(out);
    }

    /** Adds the part that another tally has written. */
    void merge(DataInputStream in) throws IOException {
        rows += in.readLong();
        long moreValues = in.readLong();
        values += moreValues;
        bytes += in.readLong();
        if (moreValues > 0 && !type.isNested()) {
            include(ValueText.parse(in.readUTF(), type));
            include(ValueText.parse(in.readUTF(), type));
        }
        HllUnion union = new HllUnion(LOG_REGISTERS);
        union.update(sketch);
        union.update(HllSketch.heapify(readBlock(in)));
        sketch = union.getResult(TgtHllType.HLL_8);
        spread.merge(in);
    }

    long rows() {
        return rows;
    }

    ColumnStatistics statistics() {
        spread.reach(min);
        spread.reach(max);
        double distinct = (double) Math.min(values, Math.round(sketch.getEstimate()));
        return new ColumnStatistics(
                (rows - values) / Math.max(1.0, (double) rows),
                distinct,
                min,
                max,
                bytes / Math.max(1.0, (double) values),
                spread.spread(values, distinct));
    }

    private void include(@Nullable Object value) {
        Object bound = value instanceof Bytes text && text.array().length > LONGEST_VALUE
                ? new Bytes(Arrays.copyOf(text.array(), LONGEST_VALUE))
                : Objects.requireNonNull(value);
        min = min == null || Values.compare(bound, min) < 0 ? bound : min;
        max = max == null || Values.compare(bound, max) > 0 ? bound : max;
    }

    private static long length(BytesVector strings, int[] rows, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += strings.ends()[rows[i]] - strings.starts()[rows[i]];
        }
        return total;
    }

    private static boolean precedes(Vector column, int left, int right) {
        if (column instanceof BytesVector strings) {
            long leftHead = head(strings, left);
            long rightHead = head(strings, right);
            int leftLength = strings.ends()[left] - strings.starts()[left];
            if (leftHead != rightHead || leftLength <= Long.BYTES) {
                return leftHead != rightHead
                        ? Long.compareUnsigned(leftHead, rightHead) < 0
                        : leftLength < strings.ends()[right] - strings.starts()[right];
            }
        }
        return CellOrder.compare(column, left, column, right) < 0;
    }

    /** The first eight bytes as a number, which mostly settles the order. */
    private static long head(BytesVector strings, int row) {
        int start = strings.starts()[row];
        return Long.reverseBytes(
                Hashing.word(strings.data(), start, Math.min(Long.BYTES, strings.ends()[row] - start)));
    }
}
