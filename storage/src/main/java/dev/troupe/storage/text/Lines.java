package dev.troupe.storage.text;

import dev.troupe.TroupeException;
import dev.troupe.storage.store.FileStore;
import java.nio.charset.Charset;
import java.util.function.LongFunction;

/** Reads a part of a file some whole lines at a time, for a search. It stops at a line that is too long for a scan. */
public final class Lines implements AutoCloseable {
    /** No record that a scan accepts has more characters. */
    public static final int LONGEST_RECORD = TextFile.LONGEST_RECORD + 2 * TextFile.BLOCK;

    /** The lines of one file. */
    public interface Source {
        /** Those that start between two places, counted in bytes. One reader is open at a time. */
        Lines between(long from, long to);

        default Lines from(long from) {
            return between(from, Long.MAX_VALUE);
        }
    }

    private final Stretch stretch;
    private final Charset encoding;
    private final Characters characters;
    private final Chunk<?> buffer;
    private final LongFunction<TroupeException> undecodable;
    /** The characters that came before those in the buffer. */
    private long passed;

    private int length;
    /** The characters in the buffer: the lines, and the start of the next. */
    private int filled;

    /** {@code undecodable} makes the failure for bytes that follow so many characters. */
    Lines(
            FileStore store,
            Stretch stretch,
            Charset encoding,
            Chunk<?> buffer,
            LongFunction<TroupeException> undecodable) {
        this.undecodable = undecodable;
        this.stretch = stretch;
        this.encoding = encoding;
        this.buffer = buffer;
        characters = new Characters(store, stretch, encoding);
    }

    /** Moves on to the next lines; false if there are none. */
    public boolean next() {
        passed += length;
        filled -= length;
        System.arraycopy(text(), length, text(), 0, filled);
        length = 0;
        while (length == 0 && filled <= LONGEST_RECORD && !characters.ended()) {
            int seen = Math.max(0, filled - 1);
            char[] text = buffer.room(filled + Characters.READ_BYTES);
            filled += characters.read(text, filled, Characters.READ_BYTES);
            if (characters.undecodable()) {
                throw undecodable.apply(passed + filled);
            }
            length = characters.ended() ? filled : Layout.lastLineEnd(text, seen, characters.settled(text, filled), 0);
        }
        return length > 0;
    }

    /** The lines, from its start up to {@link #length}. They may be changed. */
    public char[] text() {
        return buffer.text();
    }

    public int length() {
        return length;
    }

    /** Where a character of the {@link #text} lies in the file, counted in bytes. */
    public long position(int index) {
        return stretch.from() + characters.bytesRead() - Characters.storedLength(text(), index, filled, encoding);
    }

    @Override
    public void close() {
        characters.close();
    }
}
