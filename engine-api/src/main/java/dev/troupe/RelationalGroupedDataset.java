package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The groups of a DataFrame, waiting for their aggregates. Each result has the keys, then the aggregates. */
public final class RelationalGroupedDataset {
    private static final int MOST_PIVOT_VALUES = 10_000;

    private final DataFrame input;
    private final List<Expr> keys;
    private final @Nullable Pivot pivot;

    private record Pivot(Expr column, List<Relation.Labelled> headings) {}

    RelationalGroupedDataset(DataFrame input, List<Expr> keys) {
        this(input, keys, null);
    }

    private RelationalGroupedDataset(DataFrame input, List<Expr> keys, @Nullable Pivot pivot) {
        this.pivot = pivot;
        this.input = input;
        this.keys = keys;
    }

    /** Gives each aggregate a column for each of these values of {@code column}. */
    public RelationalGroupedDataset pivot(Column column, List<?> values) {
        if (pivot != null || keys.stream().anyMatch(Expr.Grouping.class::isInstance)) {
            throw new TroupeException(ErrorCode.INVALID_QUERY, "pivot() can only follow groupBy().", Origin.caller());
        }
        return new RelationalGroupedDataset(
                input,
                keys,
                new Pivot(
                        column.expr(),
                        values.stream()
                                .map(value -> new Relation.Labelled(
                                        List.of(functions.lit(value).expr()), null))
                                .toList()));
    }

    /** Gives each aggregate a column for each of these values of the named column. */
    public RelationalGroupedDataset pivot(String column, List<?> values) {
        return pivot(functions.col(column), values);
    }

    /** Gives each aggregate a column for each value of {@code column}, in order. It runs a query to find them. */
    public RelationalGroupedDataset pivot(Column column) {
        List<Row> values =
                input.select(column.as("value")).distinct().orderBy("value").takeAsList(MOST_PIVOT_VALUES + 1);
        if (values.size() > MOST_PIVOT_VALUES) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The pivot column has more than " + MOST_PIVOT_VALUES + " values.",
                    Origin.caller());
        }
        return pivot(
                column, values.stream().map(row -> functions.lit(row.get(0))).toList());
    }

    /** Gives each aggregate a column for each value of the named column, in order. It runs a query to find them. */
    public RelationalGroupedDataset pivot(String column) {
        return pivot(functions.col(column));
    }

    /** Computes these aggregates for each group. */
    public DataFrame agg(Column first, Column... more) {
        return aggregate(Stream.concat(Stream.of(first), Stream.of(more)));
    }

    /** Computes aggregates for each group, given as the name of a function for the name of each column. */
    public DataFrame agg(Map<String, String> functionsByColumn) {
        return aggregate(functionsByColumn.entrySet().stream()
                .map(entry -> Column.call(
                        switch (entry.getValue().toLowerCase(Locale.ROOT)) {
                            case "average", "mean" -> "avg";
                            case "std" -> "stddev";
                            case "size" -> "count";
                            case String name -> name;
                        },
                        functions.col(entry.getKey()))));
    }

    /** The same as {@link #avg}. */
    public DataFrame mean(String... columns) {
        return avg(columns);
    }

    /** The number of rows in each group, as the column {@code count}. */
    public DataFrame count() {
        return agg(functions.count("*").as("count"));
    }

    /** The sum of each named column, or with none named of each numeric one. */
    public DataFrame sum(String... columns) {
        return each(functions::sum, columns);
    }

    /** The average of each named column, or with none named of each numeric one. */
    public DataFrame avg(String... columns) {
        return each(functions::avg, columns);
    }

    /** The least value of each named column, or with none named of each numeric one. */
    public DataFrame min(String... columns) {
        return each(functions::min, columns);
    }

    /** The greatest value of each named column, or with none named of each numeric one. */
    public DataFrame max(String... columns) {
        return each(functions::max, columns);
    }

    private DataFrame each(UnaryOperator<Column> function, String[] names) {
        Stream<Column> columns = names.length > 0
                ? Stream.of(names).map(functions::col)
                : input.schema().fields().stream()
                        .filter(field -> field.dataType().isNumeric())
                        .map(field -> new Column(Names.exactly(field.name())));
        return aggregate(columns.map(function));
    }

    private DataFrame aggregate(Stream<Column> aggregates) {
        List<Expr> values = aggregates.map(Column::expr).toList();
        return input.derive(
                pivot == null
                        ? new Relation.Grouped(input.relation(), keys, values)
                        : new Relation.Pivot(
                                input.relation(),
                                keys,
                                List.of(pivot.column()),
                                pivot.headings(),
                                values,
                                Origin.caller()));
    }
}
