package dev.troupe.storage.parquet.read;

import dev.troupe.TroupeException;
import dev.troupe.storage.scan.Words;
import dev.troupe.storage.store.ByteSource;

/** A place in a page. At least eight readable bytes follow its end, so that decoders can load whole words. */
final class Input {
    static final int SLACK = 16;

    final byte[] data;
    final int end;
    final ByteSource file;
    int position;

    Input(byte[] data, int position, int end, ByteSource file) {
        this.data = data;
        this.position = position;
        this.end = end;
        this.file = file;
    }

    int remaining() {
        return end - position;
    }

    /** Passes over {@code bytes}, and returns where they start. */
    int take(long bytes) {
        if (bytes < 0 || bytes > remaining()) {
            throw truncated();
        }
        position += (int) bytes;
        return position - (int) bytes;
    }

    /** Passes over {@code bytes}, and returns them. */
    Input part(long bytes) {
        int start = take(bytes);
        return new Input(data, start, position, file);
    }

    /** Passes over a length of four bytes and what it measures, and returns the latter. */
    Input measuredPart() {
        return part(Words.littleInt(data, take(Integer.BYTES)));
    }

    Input copy() {
        return new Input(data, position, end, file);
    }

    int unsignedByte() {
        return data[take(1)] & 0xFF;
    }

    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = unsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw file.corrupt("a number in a page is too long");
    }

    TroupeException truncated() {
        return file.corrupt("a page ends before its values do");
    }
}
