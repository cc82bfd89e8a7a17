package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that a {@code PARTITION} clause fixes. */
final class StaticPartition {
    private final StoredTable table;
    private final List<String> columns;
    private final List<Expr> values = new ArrayList<>();

    StaticPartition(StoredTable table, List<CatalogCommand.PartitionValue> clause) {
        this.table = table;
        List<StructField> fields = ColumnNames.fields(
                table.schema(),
                clause.stream().map(CatalogCommand.PartitionValue::column).toList());
        ColumnNames.requireDistinct(fields);
        List<String> fixed = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            StructField field = fields.get(i);
            if (!table.definition().partitionColumns().contains(field.name())) {
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY,
                        "`%s` is not a partition column of `%s`.".formatted(field.name(), table.name()));
            }
            Expr value = clause.get(i).value();
            if (value != null) {
                fixed.add(field.name());
                values.add(new Expr.Cast(value, field.dataType().queried(), false, Origin.UNKNOWN));
            }
        }
        columns = List.copyOf(fixed);
    }

    List<String> columns() {
        return columns;
    }

    /** The rows of {@code query}, with the fixed values after their own columns. */
    Relation appendedTo(Relation query) {
        return values.isEmpty()
                ? query
                : new Relation.Select(
                        query,
                        Stream.concat(Stream.of(new Expr.Star(List.of(), Origin.UNKNOWN)), values.stream())
                                .toList());
    }

    /** Whether a file is in a partition that has the fixed values. */
    Predicate<DataFile> files(CommandQueries queries) {
        Predicate<DataFile> matches = _ -> true;
        if (values.isEmpty()) {
            return matches;
        }
        Row row = queries.rows(queries.scope().analyze(new Relation.Values(List.of(values), Origin.UNKNOWN)))
                .getFirst();
        List<StructField> fields = ColumnNames.fields(table.schema(), columns);
        for (int i = 0; i < fields.size(); i++) {
            int position = table.definition().partitionColumns().indexOf(columns.get(i));
            Object wanted = stored(row.get(i), fields.get(i).dataType());
            matches = matches.and(file -> same(file.partition().get(position).value(), wanted));
        }
        return matches;
    }

    /** Whether a file is in a partition that one of {@code others} is in. */
    static Predicate<DataFile> sharedWith(List<DataFile> others) {
        Set<List<Literal>> partitions = others.stream().map(DataFile::partition).collect(Collectors.toSet());
        return file -> partitions.contains(file.partition());
    }

    private static @Nullable Object stored(@Nullable Object value, DataType type) {
        if (value instanceof String text && type instanceof CharType(int length, boolean varying) && !varying) {
            return Bytes.of(text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length()))));
        }
        return Values.fromExternal(value, type);
    }

    private static boolean same(@Nullable Object left, @Nullable Object right) {
        return (left == null || right == null) ? Objects.equals(left, right) : Values.compare(left, right) == 0;
    }
}
