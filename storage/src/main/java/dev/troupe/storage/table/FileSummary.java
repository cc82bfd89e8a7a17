package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a file's footer says. */
public record FileSummary(StructType schema, long rowCount, List<ColumnSummary> columns) {
    /**
     * One column of the file.
     *
     * @param nullCount -1 if unknown
     * @param bounds holds every value other than NULL
     * @param totalBytes the length of all values together, for the bytes lane; otherwise, or if unknown, -1
     */
    public record ColumnSummary(long nullCount, Range bounds, long totalBytes) {
        public static final ColumnSummary UNKNOWN = new ColumnSummary(-1, Range.ALL, -1);

        /** Whether any of the {@code rows} that this summarizes may be in {@code domain}. */
        public boolean mayHold(Domain domain, long rows) {
            return (nullCount != 0 && domain.nullAllowed()) || (nullCount != rows && domain.overlaps(bounds));
        }

        /** Whether all rows are surely in {@code domain}, so that no finer statistics could rule any out. */
        public boolean liesWithin(Domain domain) {
            Domain possible = new Domain(List.of(bounds), nullCount != 0);
            return possible.intersect(domain).equals(possible);
        }

        /** Several runs of rows as if they were one. {@code rows} tells the length of each by its position. */
        public static ColumnSummary total(List<ColumnSummary> parts, IntToLongFunction rows) {
            long nulls = 0;
            long bytes = 0;
            Range bounds = null;
            for (int i = 0; i < parts.size(); i++) {
                ColumnSummary part = parts.get(i);
                if (rows.applyAsLong(i) > 0) {
                    nulls = sum(nulls, part.nullCount());
                    if (part.nullCount() != rows.applyAsLong(i)) {
                        bytes = sum(bytes, part.totalBytes());
                        bounds = bounds == null ? part.bounds() : span(bounds, part.bounds());
                    }
                }
            }
            return new ColumnSummary(nulls, bounds == null ? Range.ALL : bounds, bytes);
        }

        /** The narrowest bounds that hold both. */
        public static Range span(Range first, Range second) {
            return Range.closed(outer(first.low(), second.low(), -1), outer(first.high(), second.high(), 1));
        }

        /** A negative count is an unknown one. */
        private static long sum(long first, long second) {
            return first < 0 || second < 0 ? -1 : first + second;
        }

        private static @Nullable Object outer(@Nullable Object first, @Nullable Object second, int direction) {
            if (first == null || second == null) {
                return null;
            }
            return Integer.signum(Values.compare(first, second)) == direction ? first : second;
        }
    }
}
