package dev.troupe.storage.text;

import org.jspecify.annotations.Nullable;

/** What the start of one file shows about it, and the search for the ends of its records. */
public interface Layout {
    /** Where the records begin in the file's first block. */
    int bodyStart();

    /**
     * Goes on through the characters from {@code from} up to {@code to}, and may change them in place. Each character
     * of the file is shown once, in order, by one thread at a time.
     *
     * @param recordStart where the record starts that is under way at {@code from}
     * @return where the last whole record ends; {@code recordStart} if none does
     */
    int cut(char[] text, int recordStart, int from, int to);

    /**
     * The first place from {@code line} on where a record starts, or any place past the file's end if none does. Places are
     * counted in bytes, and the records begin at {@code body}.
     */
    default long recordStart(long body, long line, Lines.Source lines) {
        return line;
    }

    /** What is wrong if the file ends after all that has been shown, or null. */
    @Nullable
    String unfinished();

    /** Where the last line ends between {@code from} and {@code to}, or {@code otherwise} if none does. */
    static int lastLineEnd(char[] text, int from, int to, int otherwise) {
        for (int at = to; at > from; at--) {
            if (text[at - 1] == '\n' || text[at - 1] == '\r') {
                return at;
            }
        }
        return otherwise;
    }
}
