package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import org.apache.parquet.format.Type;

/** Values of one width, stored as all their first bytes, then all their second bytes, and so on. */
record SplitValues(Type physical, int width, Input in) implements PageValues {
    @Override
    public Vector read(int from, int count, Scratch out) {
        return pick(from, Vectors.identity(count), count, out);
    }

    @Override
    public Vector pick(int from, int[] rows, int count, Scratch out) {
        int total = in.remaining() / width;
        if (count > 0 && from + (long) rows[count - 1] >= total) {
            throw in.truncated();
        }
        byte[] joined = out.child(0).bytes(Math.addExact(Math.multiplyExact(count, width), Input.SLACK));
        for (int part = 0; part < width; part++) {
            int start = in.position + part * total + from;
            for (int i = 0; i < count; i++) {
                joined[i * width + part] = in.data[start + rows[i]];
            }
        }
        return new FixedValues(physical, width, new Input(joined, 0, count * width, in.file)).read(0, count, out);
    }
}
