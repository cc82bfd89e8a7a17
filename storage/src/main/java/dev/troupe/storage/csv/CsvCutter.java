package dev.troupe.storage.csv;

import dev.troupe.storage.text.Layout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * Finds the line breaks that lie outside quotes, by the parser's rules: a quote opens only at the start of a field. The
 * parser knows no escape but a doubled quote, so an escaped quote is rewritten as that on the way.
 */
final class CsvCutter {
    private enum State {
        OUTSIDE,
        INSIDE,
        /** After a quote inside quotes, which ends them unless another follows. */
        QUOTE,
        ESCAPE
    }

    /** In place of the start of a record that began before the text. */
    private static final int EARLIER = -1;

    private static final int CHARS_PER_WORD = 4;
    private static final long EACH_CHAR = 0x0001_0001_0001_0001L;
    private static final long HIGH_BITS = EACH_CHAR << 15;

    private final CsvDialect dialect;
    private final char[] separator;
    private State state = State.OUTSIDE;
    private boolean broken;

    CsvCutter(CsvDialect dialect, String separator) {
        this.dialect = dialect;
        this.separator = separator.toCharArray();
    }

    /** One that starts in the middle of a quoted field. */
    static CsvCutter inQuotes(CsvDialect dialect, String separator) {
        CsvCutter cutter = new CsvCutter(dialect, separator);
        cutter.state = State.INSIDE;
        return cutter;
    }

    /** Goes on through some whole lines, and says whether a record ends in them. */
    boolean passes(char[] text, int from, int to) {
        return cut(text, inQuotes() ? EARLIER : from, from, to) > from || !inQuotes();
    }

    /** As {@link Layout#cut}. */
    int cut(char[] text, int recordStart, int from, int to) {
        char quote = dialect.quote();
        char escape = dialect.escape();
        int end = recordStart;
        int at = from;
        while (at < to) {
            switch (state) {
                case OUTSIDE -> {
                    int found = find(text, at, to, quote, quote);
                    end = Layout.lastLineEnd(text, at, found, end);
                    state = found < to && opensField(text, end, found) ? State.INSIDE : State.OUTSIDE;
                    at = found + 1;
                }
                case INSIDE -> {
                    at = find(text, at, to, quote, escape);
                    state = at == to ? State.INSIDE : text[at++] == quote ? State.QUOTE : State.ESCAPE;
                }
                case QUOTE -> {
                    state = text[at] == quote ? State.INSIDE : State.OUTSIDE;
                    broken |= state == State.OUTSIDE && text[at] > ' ' && text[at] != separator[0];
                    at += state == State.INSIDE ? 1 : 0;
                }
                case ESCAPE -> {
                    if (text[at++] == quote) {
                        text[at - 2] = quote;
                    }
                    state = State.INSIDE;
                }
            }
        }
        return end;
    }

    boolean inQuotes() {
        return state == State.INSIDE || state == State.ESCAPE;
    }

    /** Whether text has followed a closing quote, which the parser is sure to refuse. */
    boolean isBroken() {
        return broken;
    }

    private boolean opensField(char[] text, int recordStart, int quoteAt) {
        if (recordStart != EARLIER && text[recordStart] == dialect.comment()) {
            return false;
        }
        int first = Math.max(0, recordStart);
        for (int at = quoteAt; at > first; at--) {
            if (at - separator.length >= first
                    && (separator.length == 1
                            ? text[at - 1] == separator[0]
                            : Arrays.equals(text, at - separator.length, at, separator, 0, separator.length))) {
                return true;
            }
            if (!dialect.trims() || text[at - 1] > ' ') {
                return false;
            }
        }
        return true;
    }

    private static int find(char[] text, int from, int to, char one, char other) {
        MemorySegment words = MemorySegment.ofArray(text);
        int first = from;
        for (; first <= to - CHARS_PER_WORD; first += CHARS_PER_WORD) {
            long word = words.get(ValueLayout.JAVA_LONG_UNALIGNED, (long) first * Character.BYTES);
            if (((zeros(word ^ (one * EACH_CHAR)) | zeros(word ^ (other * EACH_CHAR))) & HIGH_BITS) != 0) {
                break;
            }
        }
        for (int at = first; at < to; at++) {
            if (text[at] == one || text[at] == other) {
                return at;
            }
        }
        return to;
    }

    /** Has one of the {@link #HIGH_BITS} if any character of the word is zero. */
    private static long zeros(long word) {
        return (word - EACH_CHAR) & ~word;
    }
}
