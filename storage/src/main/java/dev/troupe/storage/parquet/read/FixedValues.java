package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.scan.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/** Values of one width that lie side by side, so that any can be read alone. Booleans take a bit each. */
record FixedValues(Type physical, int width, Input in) implements PageValues {
    @Override
    public Vector read(int from, int count, Scratch out) {
        require(from + (long) count);
        int start = in.position + from * width;
        byte[] data = in.data;
        if (physical == Type.INT32) {
            return new LongVector(widen(data, start, count, out.longs(count)), null);
        }
        if (physical != Type.INT64 && physical != Type.DOUBLE) {
            return pick(from, Vectors.identity(count), count, out);
        }
        ByteBuffer bytes = ByteBuffer.wrap(data, start, count * width).order(ByteOrder.LITTLE_ENDIAN);
        if (physical == Type.INT64) {
            bytes.asLongBuffer().get(out.longs(count), 0, count);
            return new LongVector(out.longs(count), null);
        }
        bytes.asDoubleBuffer().get(out.doubles(count), 0, count);
        return new DoubleVector(out.doubles(count), null);
    }

    @Override
    public Vector pick(int from, int[] rows, int count, Scratch out) {
        require(count == 0 ? 0 : from + 1L + rows[count - 1]);
        int start = in.position + from * width;
        return switch (physical) {
            case BOOLEAN -> new LongVector(bits(from, rows, count, out.longs(count)), null);
            case INT32, INT64 -> new LongVector(integers(start, rows, count, out.longs(count)), null);
            case FLOAT, DOUBLE -> new DoubleVector(floats(start, rows, count, out.doubles(count)), null);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                ranges(start, rows, count, out.starts(count), out.ends(count));
        };
    }

    private void require(long values) {
        if ((physical == Type.BOOLEAN ? (values + 7) >>> 3 : values * width) > in.remaining()) {
            throw in.truncated();
        }
    }

    private static long[] widen(byte[] data, int start, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Words.littleInt(data, start + Integer.BYTES * i);
        }
        return out;
    }

    private long[] bits(int from, int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            int bit = from + rows[i];
            out[i] = in.data[in.position + (bit >>> 3)] >>> (bit & 7) & 1L;
        }
        return out;
    }

    private long[] integers(int start, int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            int at = start + rows[i] * width;
            out[i] = width == Long.BYTES ? Words.littleLong(in.data, at) : Words.littleInt(in.data, at);
        }
        return out;
    }

    private double[] floats(int start, int[] rows, int count, double[] out) {
        for (int i = 0; i < count; i++) {
            int at = start + rows[i] * width;
            out[i] = width == Double.BYTES
                    ? Double.longBitsToDouble(Words.littleLong(in.data, at))
                    : Float.intBitsToFloat(Words.littleInt(in.data, at));
        }
        return out;
    }

    private BytesVector ranges(int start, int[] rows, int count, int[] starts, int[] ends) {
        for (int i = 0; i < count; i++) {
            starts[i] = start + rows[i] * width;
            ends[i] = starts[i] + width;
        }
        return new BytesVector(in.data, starts, ends, null);
    }
}
