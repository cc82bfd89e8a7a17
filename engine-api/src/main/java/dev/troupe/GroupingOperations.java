package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.GroupingSets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The calls of a {@link DataFrame} that group and summarize rows. */
public sealed interface GroupingOperations permits DataFrame {
    /** Groups the rows by these keys. */
    default RelationalGroupedDataset groupBy(Column... keys) {
        return new RelationalGroupedDataset(frame(), Column.exprs(keys));
    }

    /** Groups the rows by the named columns. */
    default RelationalGroupedDataset groupBy(String first, String... more) {
        return groupBy(Column.named(first, more));
    }

    /** Groups the rows by all keys, then by all but the last, and so on down to none. A key that is left out is NULL. */
    default RelationalGroupedDataset rollup(Column... keys) {
        return groupBy(
                GroupingSets.rollup(Column.exprs(keys).stream().map(List::of).toList(), Origin.caller()));
    }

    /** The same as {@link #rollup(Column...)}, by the named columns. */
    default RelationalGroupedDataset rollup(String first, String... more) {
        return rollup(Column.named(first, more));
    }

    /** Groups the rows by each subset of the keys. A key that is left out is NULL. */
    default RelationalGroupedDataset cube(Column... keys) {
        return groupBy(
                GroupingSets.cube(Column.exprs(keys).stream().map(List::of).toList(), Origin.caller()));
    }

    /** The same as {@link #cube(Column...)}, by the named columns. */
    default RelationalGroupedDataset cube(String first, String... more) {
        return cube(Column.named(first, more));
    }

    /** Groups the rows by each of {@code sets}, which are made of {@code keys}. A key that is left out is NULL. */
    default RelationalGroupedDataset groupingSets(List<List<Column>> sets, Column... keys) {
        return groupBy(new GroupingSets(
                Column.exprs(keys),
                sets.stream()
                        .map(set -> set.stream().map(Column::expr).toList())
                        .toList(),
                Origin.caller()));
    }

    /** Computes aggregates over all rows. */
    default DataFrame agg(Column first, Column... more) {
        return groupBy().agg(first, more);
    }

    /** Computes aggregates over all rows, given as the name of a function for the name of each column. */
    default DataFrame agg(Map<String, String> functionsByColumn) {
        return groupBy().agg(functionsByColumn);
    }

    /** The count, mean, standard deviation, least and greatest value of the named columns, or of all numbers and strings. */
    default DataFrame describe(String... columns) {
        DataFrame chosen = columns.length == 0
                ? frame()
                : frame().select(Stream.of(columns).map(functions::col).toArray(Column[]::new));
        return chosen.summary("count", "mean", "stddev", "min", "max");
    }

    /**
     * Computes statistics of all columns of numbers and strings, as text. They are {@code count}, {@code count_distinct},
     * {@code approx_count_distinct}, {@code mean}, {@code stddev}, {@code min}, {@code max}, and percentiles such as {@code 75%}.
     * With none named, it gives those of {@link #describe} and the quartiles.
     */
    default DataFrame summary(String... statistics) {
        return Summary.of(frame(), statistics.length == 0 ? Summary.USUAL : List.of(statistics));
    }

    private RelationalGroupedDataset groupBy(GroupingSets sets) {
        return new RelationalGroupedDataset(frame(), List.of(new Expr.Grouping(sets)));
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
