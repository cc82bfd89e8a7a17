package dev.troupe.storage.text;

import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.FileIdentity;

/** The stored bytes of a file from {@code from} up to {@code to}, which can be decoded without the rest. */
record Stretch(FileIdentity file, long from, long to) {
    private static final int WINDOW = 1 << 12;

    /** A line that goes on for this many bytes is refused, wherever it ends. */
    private static final long LONGEST_LINE = 4L * TextFile.LONGEST_RECORD;

    static Stretch whole(FileIdentity file) {
        return new Stretch(file, 0, file.length());
    }

    /** The lines that start between two places in a file that has an {@link Entry} besides its start. */
    static Stretch linesOf(FileIdentity file, long start, long stop, FileStore store) {
        long length = file.length();
        long end = Math.min(length, stop);
        if (start == 0 && end == length) {
            return whole(file);
        }
        try (ByteSource source = store.open(file)) {
            long from = lineStart(source, start, end);
            return new Stretch(
                    file, from, from == end ? end : lineStart(source, end, Math.min(length, end + LONGEST_LINE)));
        }
    }

    /** The first place from {@code from} on where a line starts, or else {@code limit}. */
    private static long lineStart(ByteSource source, long from, long limit) {
        if (from == 0) {
            return 0;
        }
        byte[] window = new byte[WINDOW + 1];
        for (long at = from; at < limit; at += WINDOW) {
            int count = (int) Math.min(WINDOW, limit - at);
            source.read(at - 1, window, 0, count + 1);
            for (int i = 0; i < count; i++) {
                if (window[i] == '\n' || (window[i] == '\r' && window[i + 1] != '\n')) {
                    return at + i;
                }
            }
        }
        return limit;
    }

    long length() {
        return to - from;
    }
}
