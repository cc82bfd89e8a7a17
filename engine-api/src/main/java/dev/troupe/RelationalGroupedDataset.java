package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The groups of a DataFrame, waiting for their aggregates. Each result has the keys, then the aggregates. */
public final class RelationalGroupedDataset {
    private final DataFrame input;
    private final List<Expr> keys;

    RelationalGroupedDataset(DataFrame input, List<Expr> keys) {
        this.input = input;
        this.keys = keys;
    }

    /** Computes these aggregates for each group. */
    public DataFrame agg(Column first, Column... more) {
        return aggregate(Stream.concat(Stream.of(first), Stream.of(more)));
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
        return input.derive(new Relation.Grouped(
                input.relation(), keys, aggregates.map(Column::expr).toList()));
    }
}
