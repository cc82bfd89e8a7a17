package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.scan.Words;
import dev.troupe.storage.store.ByteSource;

/** The encodings in which a value is found only through those before it. */
abstract sealed class ChainedValues implements PageValues {
    private static final int SKIP_VALUES = 1 << 12;

    private int position;

    abstract Vector next(int count, Scratch out);

    @Override
    public final Vector read(int from, int count, Scratch out) {
        for (; position < from; position += Math.min(SKIP_VALUES, from - position)) {
            next(Math.min(SKIP_VALUES, from - position), out);
        }
        position += count;
        return next(count, out);
    }

    /** Byte arrays that each follow their length. Vectors point into the page. */
    static final class Measured extends ChainedValues {
        private final Input in;

        Measured(Input in) {
            this.in = in;
        }

        @Override
        Vector next(int count, Scratch out) {
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            byte[] data = in.data;
            int at = in.position;
            for (int i = 0; i < count; i++) {
                int length = Words.littleInt(data, at);
                at += Integer.BYTES;
                if (length < 0 || length > in.end - at) {
                    throw in.truncated();
                }
                starts[i] = at;
                at += length;
                ends[i] = at;
            }
            in.position = at;
            return new BytesVector(data, starts, ends, null);
        }
    }

    static final class Differences extends ChainedValues {
        private final DeltaIntegers integers;
        private final boolean narrow;

        Differences(Input in, int width) {
            this.integers = new DeltaIntegers(in);
            this.narrow = width == Integer.BYTES;
        }

        @Override
        Vector next(int count, Scratch out) {
            long[] values = integers.next(count, out.longs(count));
            for (int i = 0; narrow && i < count; i++) {
                values[i] = (int) values[i];
            }
            return new LongVector(values, null);
        }
    }

    /** Byte arrays that follow all their lengths. Vectors point into the page. */
    static final class LengthsFirst extends ChainedValues {
        private final DeltaIntegers lengths;
        private final Input in;

        LengthsFirst(Input in) {
            this.lengths = DeltaIntegers.takenFrom(in);
            this.in = in;
        }

        @Override
        BytesVector next(int count, Scratch out) {
            long[] measured = lengths.next(count, out.longs(count));
            int[] starts = out.starts(count);
            int[] ends = out.ends(count);
            for (int i = 0; i < count; i++) {
                int length = (int) measured[i];
                starts[i] = in.take(length);
                ends[i] = in.position;
            }
            return new BytesVector(in.data, starts, ends, null);
        }
    }

    /** Byte arrays that each start with some of the one before. */
    static final class Prefixed extends ChainedValues {
        private final DeltaIntegers prefixes;
        private final LengthsFirst suffixes;
        private final int width;
        private final BytesBuilder values;
        private final ByteSource file;
        private final Scratch last = new Scratch();
        private int lastLength;

        /** Every value has {@code width} bytes, unless that is 0. They are put together in {@code values}. */
        Prefixed(Input in, int width, BytesBuilder values) {
            this.prefixes = DeltaIntegers.takenFrom(in);
            this.suffixes = new LengthsFirst(in);
            this.width = width;
            this.values = values;
            this.file = in.file;
        }

        @Override
        Vector next(int count, Scratch out) {
            BytesVector tails = suffixes.next(count, out);
            long[] shared = prefixes.next(count, out.longs(count));
            values.clear();
            for (int i = 0; i < count; i++) {
                int prefix = (int) shared[i];
                int suffix = tails.ends()[i] - tails.starts()[i];
                if (prefix < 0 || prefix > lastLength || (width != 0 && prefix + suffix != width)) {
                    throw file.corrupt("a value has an impossible prefix");
                }
                lastLength = prefix + suffix;
                byte[] value = last.bytes(lastLength);
                System.arraycopy(tails.data(), tails.starts()[i], value, prefix, suffix);
                values.appendBytes(value, 0, lastLength);
            }
            BytesVector built = (BytesVector) values.vector();
            System.arraycopy(built.starts(), 0, tails.starts(), 0, count);
            System.arraycopy(built.ends(), 0, tails.ends(), 0, count);
            return new BytesVector(built.data(), tails.starts(), tails.ends(), null);
        }
    }
}
