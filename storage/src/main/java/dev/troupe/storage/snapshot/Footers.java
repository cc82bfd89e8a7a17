package dev.troupe.storage.snapshot;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.orc.OrcFormat;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the footers of a table's files say together. */
final class Footers {
    private Footers() {}

    /** The columns of the first file that has any, or with {@code merge} those of all files. */
    static StructType inferSchema(OrcFormat orc, List<FileIdentity> files, boolean merge) {
        Map<String, StructField> columns = new LinkedHashMap<>();
        for (int i = 0; i < files.size() && (merge || columns.isEmpty()); i++) {
            List<StructField> fields = orc.summary(files.get(i)).schema().fields();
            ColumnNames.requireDistinct(fields);
            fields.forEach(field -> columns.merge(ColumnNames.key(field.name()), field, Footers::same));
        }
        return new StructType(List.copyOf(columns.values()));
    }

    /** The files as if they were one. Nothing enforces NOT NULL on a user's own files, so the footers decide it. */
    static FileSummary total(OrcFormat orc, List<FileIdentity> files, StructType schema) {
        List<FileSummary> parts =
                files.parallelStream().map(file -> orc.summary(file, schema)).toList();
        List<StructField> fields = new ArrayList<>();
        List<ColumnSummary> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            ColumnSummary column = total(parts, columns.size());
            columns.add(column);
            fields.add(new StructField(field.name(), field.dataType(), column.nullCount() != 0));
        }
        return new FileSummary(
                new StructType(fields),
                parts.stream().mapToLong(FileSummary::rowCount).sum(),
                columns);
    }

    private static ColumnSummary total(List<FileSummary> files, int column) {
        long nulls = 0;
        long bytes = 0;
        Range bounds = null;
        for (FileSummary file : files) {
            ColumnSummary part = file.columns().get(column);
            if (file.rowCount() > 0) {
                nulls = sum(nulls, part.nullCount());
                if (part.nullCount() != file.rowCount()) {
                    bytes = sum(bytes, part.totalBytes());
                    bounds = bounds == null ? part.bounds() : span(bounds, part.bounds());
                }
            }
        }
        return new ColumnSummary(nulls, bounds == null ? Range.ALL : bounds, bytes);
    }

    private static StructField same(StructField first, StructField second) {
        if (!first.dataType().equals(second.dataType())) {
            throw new TroupeException(
                    ErrorCode.UNABLE_TO_INFER_SCHEMA,
                    "The column `%s` is %s in one file and %s in another."
                            .formatted(
                                    first.name(),
                                    first.dataType().sql(),
                                    second.dataType().sql()));
        }
        return first;
    }

    /** A negative count is an unknown one. */
    private static long sum(long first, long second) {
        return first < 0 || second < 0 ? -1 : first + second;
    }

    private static Range span(Range first, Range second) {
        return Range.closed(outer(first.low(), second.low(), -1), outer(first.high(), second.high(), 1));
    }

    private static @Nullable Object outer(@Nullable Object first, @Nullable Object second, int direction) {
        if (first == null || second == null) {
            return null;
        }
        return Integer.signum(Values.compare(first, second)) == direction ? first : second;
    }
}
