package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.orc.stream.ByteStream;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.scan.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Floats and doubles, which are stored as they are. */
final class FloatingDecoder implements ValueDecoder {
    private final ByteStream data;
    private final int width;
    private final Scratch scratch = new Scratch();
    private int start;

    /** Each value takes {@code width} bytes. */
    FloatingDecoder(ByteStream data, int width) {
        this.data = data;
        this.width = width;
    }

    @Override
    public void seek(Positions positions) {
        data.seek(positions);
    }

    @Override
    public void load(int count) {
        start = data.load((long) count * width);
    }

    @Override
    public Vector all(int count) {
        if (width == Float.BYTES) {
            return pick(Vectors.identity(count), count, scratch);
        }
        double[] values = scratch.doubles(count);
        ByteBuffer.wrap(data.array(), start, count * width)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(values, 0, count);
        return new DoubleVector(values, null);
    }

    @Override
    public Vector pick(int[] rows, int count, Scratch out) {
        byte[] bytes = data.array();
        double[] values = out.doubles(count);
        for (int i = 0; i < count; i++) {
            int at = start + rows[i] * width;
            values[i] = width == Float.BYTES
                    ? Float.intBitsToFloat(Words.littleInt(bytes, at))
                    : Double.longBitsToDouble(Words.littleLong(bytes, at));
        }
        return new DoubleVector(values, null);
    }
}
