package dev.troupe.storage.snapshot;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the footers of a table's files say together. A file's columns are matched by name, whatever the case. */
final class Footers {
    private static final ColumnSummary UNKNOWN = new ColumnSummary(-1, Range.ALL, -1);

    private final List<FileSummary> files;
    /** Files mostly share one schema. */
    private final Map<StructType, Map<String, Integer>> positions = new LinkedHashMap<>();

    Footers(List<FileSummary> files) {
        this.files = files;
        files.forEach(file -> positions.computeIfAbsent(file.schema(), Footers::positionsByName));
    }

    long rowCount() {
        return files.stream().mapToLong(FileSummary::rowCount).sum();
    }

    /** The columns of the first file that has any, or with {@code merge} those of all files. */
    StructType inferSchema(boolean merge) {
        Stream<StructType> schemas = positions.keySet().stream().filter(schema -> schema.size() > 0);
        Map<String, StructField> columns = new LinkedHashMap<>();
        for (StructType schema : (merge ? schemas : schemas.limit(1)).toList()) {
            ColumnNames.requireDistinct(schema.fields());
            schema.fields().forEach(field -> columns.merge(ColumnNames.key(field.name()), field, Footers::same));
        }
        return new StructType(List.copyOf(columns.values()));
    }

    /** One column over all files. */
    ColumnSummary total(StructField column) {
        String name = ColumnNames.key(column.name());
        long nulls = 0;
        long bytes = 0;
        Range bounds = null;
        for (FileSummary file : files) {
            if (file.rowCount() == 0) {
                continue;
            }
            Integer position =
                    Objects.requireNonNull(positions.get(file.schema())).get(name);
            ColumnSummary part = position == null
                    ? new ColumnSummary(file.rowCount(), Range.ALL, 0)
                    : readsUnchanged(file.schema().field(position).dataType(), column.dataType())
                            ? file.columns().get(position)
                            : UNKNOWN;
            nulls = sum(nulls, part.nullCount());
            if (part.nullCount() != file.rowCount()) {
                bytes = sum(bytes, part.totalBytes());
                bounds = bounds == null ? part.bounds() : span(bounds, part.bounds());
            }
        }
        return new ColumnSummary(nulls, bounds == null ? Range.ALL : bounds, bytes);
    }

    private static Map<String, Integer> positionsByName(StructType schema) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            positions.putIfAbsent(ColumnNames.key(schema.field(i).name()), i);
        }
        return positions;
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

    private static boolean readsUnchanged(DataType stored, DataType wanted) {
        return stored.equals(wanted)
                || (stored.isIntegral() && wanted == Primitive.BIGINT)
                || (stored == Primitive.STRING && wanted instanceof CharType text && text.varying());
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
