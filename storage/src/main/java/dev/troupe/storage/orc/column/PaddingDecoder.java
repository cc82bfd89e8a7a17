package dev.troupe.storage.orc.column;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.stream.BufferPool.Buffers;
import dev.troupe.storage.orc.stream.Positions;
import java.util.Arrays;

/** Gives strings the trailing spaces that their type calls for: {@code CHAR(n)} pads them, and other types do not. */
final class PaddingDecoder implements ValueDecoder {
    private final ValueDecoder strings;
    private final BoundColumn column;
    private final Reservation memory;
    private final Scratch scratch = new Scratch();
    private byte[] padded = {};

    PaddingDecoder(ValueDecoder strings, BoundColumn column, Reservation memory) {
        this.strings = strings;
        this.column = column;
        this.memory = memory;
    }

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
        BytesVector stored = (BytesVector) strings.all(count);
        byte[] data = stored.data();
        int[] from = stored.starts();
        int[] to = stored.ends();
        int[] spaces = scratch.ids(count);
        long total = 0;
        for (int i = 0; i < count; i++) {
            while (column.isTrimmed() && to[i] > from[i] && data[to[i] - 1] == ' ') {
                to[i]--;
            }
            spaces[i] = Math.max(0, column.paddedLength() - characters(data, from[i], to[i]));
            total += (long) to[i] - from[i] + spaces[i];
        }
        makeRoom(total);
        for (int i = 0, at = 0; i < count; i++) {
            int length = to[i] - from[i];
            System.arraycopy(data, from[i], padded, at, length);
            Arrays.fill(padded, at + length, at + length + spaces[i], (byte) ' ');
            from[i] = at;
            at += length + spaces[i];
            to[i] = at;
        }
        return new BytesVector(padded, from, to, null);
    }

    private static int characters(byte[] data, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += (data[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    private void makeRoom(long bytes) {
        if (bytes > Buffers.LARGEST) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A batch of the column `%s`, padded to %s, would take more than 1.75 GiB."
                            .formatted(column.stored().name(), column.type().sql()));
        }
        if (bytes > padded.length) {
            int grown = (int) (bytes + bytes / 8);
            memory.grow(grown - padded.length);
            padded = new byte[grown];
        }
    }
}
