package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.scan.Padding;

/** Strings whose trailing spaces are not those that are stored. */
record PaddingDecoder(ValueDecoder strings, Padding padding) implements ValueDecoder {
    @Override
    public void seek(Positions positions) {
        strings.seek(positions);
    }

    @Override
    public void load(int count) {
        strings.load(count);
    }

    @Override
    public Vector all(int count) {
        return padding.apply((BytesVector) strings.all(count), count);
    }
}
