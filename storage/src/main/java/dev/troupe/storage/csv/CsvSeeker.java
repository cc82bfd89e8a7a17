package dev.troupe.storage.csv;

import dev.troupe.storage.text.Lines;
import java.util.Arrays;
import java.util.Optional;

/**
 * Finds a record in the middle of a file, where a line may also start inside quotes. The text around it is read both ways.
 * Mostly the two readings come to agree within a few lines, or the wrong one runs into nonsense: a closing quote that text
 * follows or, in a file with no quotes, a field longer than any record. Failing that, the file is searched from its start.
 *
 * <p>The answer is exact for a sound file. If a broken one misleads it, the reader of the part before fails, since that
 * part ends inside quotes.
 */
record CsvSeeker(CsvDialect dialect, String separator, Lines.Source source) {
    private static final int LOOK_BACK_BYTES = 1 << 18;

    /** As {@link Layout#recordStart}. */
    long recordStart(long body, long line) {
        return dialect.quote() != CsvDialect.NONE && isInQuotes(body, line) ? endOfRecord(line) : line;
    }

    private boolean isInQuotes(long body, long line) {
        return lookBack(Math.max(body, line - LOOK_BACK_BYTES), line)
                .or(() -> lookAhead(line))
                .orElseGet(() -> endsInQuotes(body, line));
    }

    private Optional<Boolean> lookBack(long from, long line) {
        Readings both = new Readings(dialect, separator);
        try (Lines lines = source.between(from, line)) {
            while (lines.next()) {
                both.pass(lines);
            }
        }
        return both.differ()
                ? Optional.empty()
                : Optional.of((both.inside.isBroken() ? both.outside : both.inside).inQuotes());
    }

    private Optional<Boolean> lookAhead(long line) {
        Readings both = new Readings(dialect, separator);
        try (Lines lines = source.from(line)) {
            for (long seen = 0; both.differ() && seen <= Lines.LONGEST_RECORD && lines.next(); seen += lines.length()) {
                both.pass(lines);
            }
        }
        if (both.inside.isBroken() || both.outside.isBroken()) {
            return Optional.of(!both.inside.isBroken());
        }
        // No record is as long as the reading from inside would make this one. Readings that have met tell nothing.
        return both.differ() && !both.closes ? Optional.of(false) : Optional.empty();
    }

    private boolean endsInQuotes(long from, long to) {
        CsvCutter cutter = new CsvCutter(dialect, separator);
        try (Lines lines = source.between(from, to)) {
            while (lines.next()) {
                cutter.passes(lines.text(), 0, lines.length());
            }
        }
        return cutter.inQuotes();
    }

    /** Of the record that is inside quotes at {@code line}. If it has none, the reader of its start is left to say so. */
    private long endOfRecord(long line) {
        CsvCutter cutter = CsvCutter.inQuotes(dialect, separator);
        try (Lines lines = source.from(line)) {
            while (lines.next()) {
                int end = 0;
                while (end < lines.length()) {
                    int start = end;
                    end = CsvLayout.lineEnd(lines.text(), start, lines.length());
                    if (cutter.passes(lines.text(), start, end)) {
                        return lines.position(end);
                    }
                }
            }
        }
        return Long.MAX_VALUE;
    }

    /** The same lines, as if they started inside quotes and as if they started outside. */
    private static final class Readings {
        final CsvCutter inside;
        final CsvCutter outside;
        /** Whether the record has ended that {@link #inside} started in. */
        boolean closes;

        Readings(CsvDialect dialect, String separator) {
            inside = CsvCutter.inQuotes(dialect, separator);
            outside = new CsvCutter(dialect, separator);
        }

        void pass(Lines lines) {
            // A cutter changes what it is shown.
            closes |= inside.passes(Arrays.copyOf(lines.text(), lines.length()), 0, lines.length());
            outside.passes(lines.text(), 0, lines.length());
        }

        /** Whether both still make sense, and have not come to agree. */
        boolean differ() {
            return !inside.isBroken() && !outside.isBroken() && inside.inQuotes() != outside.inQuotes();
        }
    }
}
