package dev.troupe.storage.scan;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.util.Arrays;

/** Gives strings the trailing spaces that their type calls for: {@code CHAR(n)} pads them, and other types do not. */
public final class Padding {
    private final StructField column;
    private final int paddedLength;
    private final boolean trims;
    private final Reservation memory;
    private final Scratch scratch = new Scratch();
    private byte[] padded = {};

    /** If it {@code trims}, the spaces that end a stored value are padding too, and are dropped first. */
    public Padding(StructField column, boolean trims, Reservation memory) {
        this.column = column;
        this.paddedLength = length(column.dataType());
        this.trims = trims;
        this.memory = memory;
    }

    /** The number of characters that shorter values of {@code type} are padded to, or 0. */
    public static int length(DataType type) {
        return type instanceof CharType(int length, boolean varying) && !varying ? length : 0;
    }

    /** Overwrites the ranges of {@code stored}. The result is valid until the next call. */
    public BytesVector apply(BytesVector stored, int count) {
        byte[] data = stored.data();
        int[] from = stored.starts();
        int[] to = stored.ends();
        int[] spaces = scratch.ids(count);
        long total = 0;
        for (int i = 0; i < count; i++) {
            while (trims && to[i] > from[i] && data[to[i] - 1] == ' ') {
                to[i]--;
            }
            spaces[i] = Math.max(0, paddedLength - characters(data, from[i], to[i]));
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
                            .formatted(column.name(), column.dataType().sql()));
        }
        if (bytes > padded.length) {
            int grown = (int) (bytes + bytes / 8);
            memory.grow(grown - padded.length);
            padded = new byte[grown];
        }
    }
}
