package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.stream.ByteValues;
import dev.troupe.storage.orc.stream.Positions;

/** Booleans, and integers of 8 bits. */
final class ByteDecoder implements ValueDecoder {
    private final ByteValues stream;
    private final Scratch scratch = new Scratch();
    private byte[] bytes = {};

    ByteDecoder(ByteValues stream) {
        this.stream = stream;
    }

    @Override
    public void seek(Positions positions) {
        stream.seek(positions);
    }

    @Override
    public void load(int count) {
        bytes = stream.load(count);
    }

    @Override
    public Vector all(int count) {
        byte[] narrow = bytes;
        long[] values = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            values[i] = narrow[i];
        }
        return new LongVector(values, null);
    }
}
