package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Assembles one vector from parts that each cover some of its rows. A row that no part covers is safe to read. */
final class Merger {
    private final Expression site;
    private final Lane lane;
    private final Scratch out = new Scratch();
    private final Scratch converted = new Scratch();
    /** For nested values, which are collected in the order of their parts: row 0 is NULL, for rows that none covers. */
    private final VectorBuilder collected;

    private int size;
    private boolean @Nullable [] nulls;
    private boolean wide;
    private int written;

    Merger(Expression site) {
        this.site = site;
        this.lane = Lane.of(site.type());
        collected = VectorBuilder.unreserved(site.type());
    }

    void start(int rows) {
        size = rows;
        nulls = null;
        wide = false;
        written = 0;
        if (lane == Lane.BYTES) {
            Arrays.fill(out.starts(rows), 0, rows, 0);
            Arrays.fill(out.ends(rows), 0, rows, 0);
        } else if (lane == Lane.NESTED) {
            collected.clear();
            collected.appendNull();
            Arrays.fill(converted.ids(rows), 0, rows, 0);
        }
    }

    /** Puts row {@code i} of the part at {@code rows[i]}, over whatever an earlier part put there. */
    void put(Vector part, int[] rows, int count) {
        putNulls(part.nulls(), rows, count);
        switch (part) {
            case LongVector narrow when !wide -> scatter(narrow.values(), rows, count, out.longs(size));
            case LongVector _, WideVector _ -> putWide(Vectors.wide(part, count, converted), rows, count);
            case DoubleVector doubles -> scatter(doubles.values(), rows, count, out.doubles(size));
            case BytesVector _, DictionaryVector _ -> putBytes(Vectors.flat(part, count, converted), rows, count);
            case ArrayVector _, StructVector _ -> putNested(part, rows, count);
        }
    }

    Vector result() {
        return switch (lane) {
            case LONG ->
                wide ? new WideVector(out.highs(size), out.longs(size), nulls) : new LongVector(out.longs(size), nulls);
            case DOUBLE -> new DoubleVector(out.doubles(size), nulls);
            case BYTES -> new BytesVector(out.bytes(written), out.starts(size), out.ends(size), nulls);
            case NESTED -> Vectors.gather(collected.vector(), converted.ids(size), size, out.child(0));
        };
    }

    private void putNested(Vector part, int[] rows, int count) {
        int[] places = converted.ids(size);
        for (int i = 0; i < count; i++) {
            places[rows[i]] = collected.size() + i;
        }
        collected.append(part, count);
    }

    private void putNulls(boolean @Nullable [] flags, int[] rows, int count) {
        if (nulls == null && flags != null) {
            nulls = Flags.copy(null, size, out);
        }
        for (int i = 0; nulls != null && i < count; i++) {
            nulls[rows[i]] = flags != null && flags[i];
        }
    }

    private void putWide(WideVector part, int[] rows, int count) {
        long[] lows = out.longs(size);
        long[] highs = wide
                ? out.highs(size)
                : Vectors.wide(new LongVector(lows, null), size, out).highs();
        wide = true;
        scatter(part.highs(), rows, count, highs);
        scatter(part.lows(), rows, count, lows);
    }

    private void putBytes(BytesVector part, int[] rows, int count) {
        int[] starts = out.starts(size);
        int[] ends = out.ends(size);
        for (int i = 0; i < count; i++) {
            int start = part.starts()[i];
            int length = part.isNull(i) ? 0 : part.ends()[i] - start;
            byte[] bytes = out.bytes(Limits.checkedTextBytes((long) written + length, site));
            System.arraycopy(part.data(), start, bytes, written, length);
            starts[rows[i]] = written;
            written += length;
            ends[rows[i]] = written;
        }
    }

    private static void scatter(long[] values, int[] rows, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[rows[i]] = values[i];
        }
    }

    private static void scatter(double[] values, int[] rows, int count, double[] target) {
        for (int i = 0; i < count; i++) {
            target[rows[i]] = values[i];
        }
    }
}
