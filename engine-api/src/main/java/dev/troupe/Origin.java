package dev.troupe;

import dev.troupe.text.Secrets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the user wrote something, kept so that an error can point at it.
 *
 * <p>All origins are equal: plans are records, and the same expression written in two places is one expression.
 */
public sealed interface Origin {
    Origin UNKNOWN = new CallSite("");

    /** The place in words, on lines of its own; empty if unknown. */
    String describe();

    /** The first frame on this thread's stack that belongs to the user's program rather than to the API. */
    static Origin caller() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.filter(frame -> isUserCode(frame.getDeclaringClass()))
                        .findFirst())
                .<Origin>map(frame -> new CallSite(frame.toStackTraceElement().toString()))
                .orElse(UNKNOWN);
    }

    private static boolean isUserCode(Class<?> type) {
        boolean api = type.getPackageName().equals(Origin.class.getPackageName());
        return !api && !type.getName().startsWith("java.");
    }

    /** The characters of {@code sql} from {@code start} up to, but not including, {@code end}. */
    record SqlText(String sql, int start, int end) implements Origin {
        private static final int CONTEXT = 60;
        /** Text that may hold a password is not quoted. A JDBC URL has many ways to hold one. */
        private static final Pattern JDBC = Pattern.compile("(?i)\\bjdbc\\b");

        @Override
        public String describe() {
            int lineStart = sql.lastIndexOf('\n', start - 1) + 1;
            int newline = sql.indexOf('\n', start);
            int from = Math.max(lineStart, start - CONTEXT);
            int to = Math.min(newline < 0 ? sql.length() : newline, start + CONTEXT);
            long line = sql.chars().limit(start).filter(c -> c == '\n').count() + 1;
            if (JDBC.matcher(sql).find() || !Secrets.masked(sql).equals(sql)) {
                return "at line %d, column %d".formatted(line, start - lineStart + 1);
            }
            return "at line %d, column %d:\n  %s\n  %s%s"
                    .formatted(
                            line,
                            start - lineStart + 1,
                            sql.substring(from, to).replace('\t', ' ').stripTrailing(),
                            " ".repeat(start - from),
                            "^".repeat(Math.max(1, Math.min(end, to) - start)));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Origin;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /** A column that a DataFrame takes from a query that is yet to be put around it. Until then, not finding it is no mistake. */
    record OuterColumn(Origin place) implements Origin {
        @Override
        public String describe() {
            return place.describe();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Origin;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /** The stack frame that made a DataFrame call. */
    record CallSite(String frame) implements Origin {
        @Override
        public String describe() {
            return frame.isEmpty() ? "" : "called from " + frame;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Origin;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }
}
