package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.orc.stream.ByteStream;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.Positions;

/** Strings and binary values that are stored one after another. Its vectors point into the decompressed stream. */
final class StringDecoder implements ValueDecoder {
    private final ByteStream data;
    private final Integers lengthStream;
    private final Scratch scratch = new Scratch();
    private int start;

    StringDecoder(ByteStream data, Integers lengths) {
        this.data = data;
        this.lengthStream = lengths;
    }

    @Override
    public void seek(Positions positions) {
        data.seek(positions);
        lengthStream.seek(positions);
    }

    @Override
    public void load(int count) {
        lengthStream.load(count);
        long[] lengths = lengthStream.all();
        long total = 0;
        long bits = 0;
        for (int i = 0; i < count; i++) {
            total += lengths[i];
            bits |= lengths[i];
        }
        if (bits >>> 31 != 0) {
            throw data.corrupt("a string has an impossible length");
        }
        start = data.load(total);
    }

    @Override
    public BytesVector all(int count) {
        long[] lengths = lengthStream.all();
        int[] starts = scratch.starts(count);
        int[] ends = scratch.ends(count);
        for (int i = 0, end = start; i < count; i++) {
            end += (int) lengths[i];
            ends[i] = end;
        }
        starts[0] = start;
        System.arraycopy(ends, 0, starts, 1, count - 1);
        return new BytesVector(data.array(), starts, ends, null);
    }
}
