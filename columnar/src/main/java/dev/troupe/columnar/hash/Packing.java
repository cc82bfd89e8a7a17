package dev.troupe.columnar.hash;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/** Makes one number, a code, of a row's integer keys. Each column is a digit, and codes start at 0. */
record Packing(List<Axis> axes) {
    /** Staying clear of the ends of {@code long} keeps all arithmetic on keys and codes exact. */
    static final long LARGEST = Long.MAX_VALUE / 4;

    private static final int CHUNK_ROWS = 1 << 12;

    /** The {@code span} integers from {@code first} on have the digits from 0 on, and NULL has the one after them. */
    record Axis(long first, long span) {
        long last() {
            return first + span - 1;
        }
    }

    /** Takes the codes of some rows, and the number of the first. */
    interface Chunks {
        void accept(long[] codes, int from, int count);
    }

    /** How many codes there are. */
    double size() {
        return axes.stream().mapToDouble(axis -> axis.span() + 1.0).reduce(1, (product, radix) -> product * radix);
    }

    /** Fills in each row's code, unless a value lies off its axis. */
    boolean tryEncode(List<Vector> columns, int count, long[] codes) {
        Arrays.fill(codes, 0, count, 0);
        for (int i = 0; i < axes.size(); i++) {
            long first = axes.get(i).first();
            long span = axes.get(i).span();
            if (!(columns.get(i) instanceof LongVector(long[] values, boolean[] nulls))
                    || (nulls == null
                                    ? addDigits(values, first, span, count, codes)
                                    : addDigits(values, nulls, first, span, count, codes))
                            < 0) {
                return false;
            }
        }
        return true;
    }

    /** Encodes any number of rows that are known to lie on the axes. */
    void encodeAll(Batch rows, Chunks chunks) {
        Scratch scratch = new Scratch();
        for (int from = 0; from < rows.size(); from += CHUNK_ROWS) {
            int count = Math.min(CHUNK_ROWS, rows.size() - from);
            tryEncode(Vectors.slice(rows, from, count, scratch), count, scratch.longs(count));
            chunks.accept(scratch.longs(count), from, count);
        }
    }

    /** The result is negative if a value lies off the axis. */
    private static long addDigits(long[] values, long first, long span, int count, long[] codes) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long digit = values[i] - first;
            signs |= digit | (span - 1 - digit);
            codes[i] = codes[i] * (span + 1) + digit;
        }
        return signs;
    }

    private static long addDigits(long[] values, boolean[] nulls, long first, long span, int count, long[] codes) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long present = nulls[i] ? 0 : -1;
            long digit = values[i] - first;
            signs |= (digit | (span - 1 - digit)) & present;
            codes[i] = codes[i] * (span + 1) + span + ((digit - span) & present);
        }
        return signs;
    }
}
