package dev.troupe.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.parquet.file.Field.Meaning;
import dev.troupe.storage.scan.Calendars;
import dev.troupe.storage.scan.Padding;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.DataType;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a writer noted about a top-level leaf into bounds that hold for the values as Troupe reads and orders them.
 * Rows are skipped by these, so wherever a writer may have been wrong or meant something else, they are dropped.
 */
final class NotedBounds {
    private final ParquetFile file;
    private final Field.Leaf leaf;
    private final DataType type;
    private final Conversion conversion;
    private final Scratch scratch = new Scratch();

    NotedBounds(ParquetFile file, Field.Leaf leaf, DataType type) {
        this.file = file;
        this.leaf = leaf;
        this.type = type;
        this.conversion = new Conversion(leaf, type, file, file.buffers().memory());
    }

    ColumnSummary ofChunk(ColumnMetaData chunk, long rows) {
        Statistics noted = Objects.requireNonNullElseGet(chunk.getStatistics(), Statistics::new);
        boolean rounded = (noted.isSetIs_min_value_exact() && !noted.isIs_min_value_exact())
                || (noted.isSetIs_max_value_exact() && !noted.isIs_max_value_exact());
        Range bounds = Range.ALL;
        if (noted.isSetMin_value() && noted.isSetMax_value()) {
            // The bounds of integers, dates and booleans answer min and max, so they must be values.
            bounds = rounded && Lane.of(type) != Lane.BYTES
                    ? Range.ALL
                    : bounds(
                            noted.getMin_value(),
                            noted.getMax_value(),
                            file.footer().ordersByType());
        } else if (noted.isSetMin() && noted.isSetMax()) {
            bounds = bounds(noted.getMin(), noted.getMax(), false);
        }
        boolean measured = Lane.of(type) == Lane.BYTES
                && chunk.getSize_statistics() != null
                && chunk.getSize_statistics().isSetUnencoded_byte_array_data_bytes();
        return summary(
                noted.isSetNull_count() ? noted.getNull_count() : -1,
                rows,
                bounds,
                measured
                        ? Math.max(
                                -1, requireNonNull(chunk.getSize_statistics()).getUnencoded_byte_array_data_bytes())
                        : -1);
    }

    ColumnSummary ofPage(ColumnIndex index, int page, long rows) {
        long nulls = page < index.getNull_countsSize()
                ? requireNonNull(index.getNull_counts()).get(page)
                : -1;
        // Some writers mark a page as all NULL when they merely have no bounds for it.
        Range bounds = requireNonNull(index.getNull_pages()).get(page)
                ? Range.ALL
                : bounds(
                        bytes(requireNonNull(index.getMin_values()).get(page)),
                        bytes(requireNonNull(index.getMax_values()).get(page)),
                        file.footer().ordersByType());
        return summary(nulls, rows, bounds, -1);
    }

    private ColumnSummary summary(long nulls, long rows, Range bounds, long totalBytes) {
        if (leaf.definition() == 0) {
            return new ColumnSummary(0, bounds, totalBytes);
        }
        boolean contradicted = nulls > rows || (nulls == rows && !bounds.equals(Range.ALL));
        return contradicted ? ColumnSummary.UNKNOWN : new ColumnSummary(Math.max(-1, nulls), bounds, totalBytes);
    }

    /** Unless they are {@code orderedByType}, the writer compared signed numbers or signed bytes. */
    private Range bounds(byte[] least, byte[] greatest, boolean orderedByType) {
        boolean isBytes = leaf.physical() == Type.BYTE_ARRAY || leaf.physical() == Type.FIXED_LEN_BYTE_ARRAY;
        boolean trusted = switch (leaf.meaning()) {
            case AS_STORED -> !isBytes || (orderedByType && Padding.length(type) == 0);
            case UNSIGNED -> orderedByType;
            // Before version 4, Arrow compared the bytes of decimals wrongly.
            case DECIMAL ->
                !isBytes || (orderedByType && !file.footer().createdBy().startsWith("parquet-cpp version"));
            case DAYS, MILLIS, MICROS, NANOS -> true;
            case JULIAN_NANOS, UUID, HALF_FLOAT, MONTHS_DAYS_MILLIS -> false;
        };
        Object low = trusted ? value(least) : null;
        Object high = trusted ? value(greatest) : null;
        if (low == null || high == null || Values.compare(low, high) > 0) {
            return Range.ALL;
        }
        if (high instanceof Double most) {
            // Writers leave NaN, which is the largest number, out of the bounds, or let it spoil them.
            return most.isNaN() ? Range.ALL : Range.closed(low, null);
        }
        return conversion.rebasesTimestamps()
                        && (Long) low < (Calendars.ZONES_AGREE_MILLIS + Calendars.MILLIS_PER_DAY) * 1000
                ? Range.ALL
                : Range.closed(low, high);
    }

    private @Nullable Object value(byte[] bound) {
        boolean anyLength = leaf.physical() == Type.BYTE_ARRAY;
        if (anyLength
                ? bound.length == 0 && leaf.meaning() == Meaning.DECIMAL
                : bound.length != Math.max(1, leaf.width())) {
            return null;
        }
        Vector stored = anyLength
                ? new BytesVector(bound, new int[1], new int[] {bound.length}, null)
                : new FixedValues(leaf.physical(), leaf.width(), new Input(bound, 0, bound.length, file.source()))
                        .read(0, 1, scratch);
        try {
            return Values.get(conversion.apply(stored, 1, scratch), 0, type);
        } catch (TroupeException _) {
            // The value is refused if a query comes to read it.
            return null;
        }
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }
}
