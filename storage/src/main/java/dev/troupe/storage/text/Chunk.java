package dev.troupe.storage.text;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some whole records of a text file. One thread fills the same instance again and again. */
public final class Chunk<L extends Layout> {
    /** For each character of the buffer: itself, the parser's copy, its UTF-8, and the copy that waits for the next block. */
    private static final int BYTES_PER_CHARACTER = 8;

    private final Reservation memory;
    private char[] text = {};
    private int start;
    private int end;
    /** The place in the file's stretch of the buffer's first character. */
    private long offset;

    private @Nullable TextFile<L> file;

    Chunk(Reservation memory) {
        this.memory = memory;
    }

    public char[] text() {
        return text;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String path() {
        return file().path();
    }

    public L layout() {
        return file().layout();
    }

    /**
     * The failure of a record, whose line is counted from 1 at the chunk's start.
     *
     * @param column as a message names it, or null if the record as a whole is at fault
     */
    public TroupeException malformed(long line, @Nullable String column, String problem) {
        return file().failure(ErrorCode.FAILED_READ_FILE, offset + start, line - 1, column, problem);
    }

    /** Like {@link #malformed}, for a record that is past a limit. */
    public TroupeException tooLarge(long line, @Nullable String column, String problem) {
        return file().failure(ErrorCode.LIMIT_EXCEEDED, offset + start, line - 1, column, problem);
    }

    private TextFile<L> file() {
        return Objects.requireNonNull(file);
    }

    boolean isOf(TextFile<L> other) {
        return other.equals(file);
    }

    /** The buffer, with its content, and room for at least {@code length} characters. */
    char[] room(int length) {
        if (length > text.length) {
            int grown = length + length / 4;
            memory.grow((long) (grown - text.length) * BYTES_PER_CHARACTER);
            text = Arrays.copyOf(text, grown);
        }
        return text;
    }

    void set(TextFile<L> source, long firstCharacter, int from, int to) {
        file = source;
        offset = firstCharacter;
        start = from;
        end = to;
    }
}
