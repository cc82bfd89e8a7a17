package dev.troupe.syntax;

import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.types.StructType;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query as the user wrote it. */
public sealed interface Relation {
    /** A table, view or common table expression. */
    record Named(List<String> name, Origin origin) implements Relation {}

    /** Files read in place. With no {@code schema}, the files give it. */
    record Read(
            String format,
            List<String> paths,
            Map<String, String> options,
            @Nullable StructType schema,
            Origin origin) implements Relation {
        public Read(String format, List<String> paths, Map<String, String> options, Origin origin) {
            this(format, paths, options, null, origin);
        }
    }

    /** {@code VALUES}. One row of no columns stands for a missing {@code FROM}. */
    record Values(List<List<Expr>> rows, Origin origin) implements Relation {}

    /** Rows that the program supplied, or that a command returned. */
    record Local(StructType schema, List<Row> rows) implements Relation {}

    /** A function in {@code FROM}, such as {@code range(10)}. */
    record TableFunction(String name, List<Expr> arguments, Origin origin) implements Relation {}

    /** Gives {@code input} a name and, unless {@code columns} is empty, new column names. */
    record Aliased(Relation input, String alias, List<String> columns, Origin origin) implements Relation {}

    /** Marks a DataFrame, so that {@link Expr.TaggedName} can name its columns. */
    record Tagged(Relation input, long tag) implements Relation {}

    /** A query with the temporary views, by lower-case name, and the schema that it sees in place of the session's present ones. */
    record Pinned(Relation input, Map<String, Relation> views, String schema) implements Relation {}

    record With(List<Aliased> definitions, Relation body) implements Relation {}

    /** As the query of a common table expression, one that is computed once, so that all its uses see the same rows. */
    record Once(Relation input) implements Relation {}

    /** A query that may read its own rows, as {@code name} with {@code columns}, for at most so many levels. */
    record Recursive(Relation query, String name, List<String> columns, int levels, Origin origin)
            implements Relation {}

    record Filter(Relation input, Expr condition) implements Relation {}

    /** {@code QUALIFY}: a filter of a select list's rows, in which window functions may stand. */
    record Qualify(Relation input, Expr condition, Origin origin) implements Relation {}

    /**
     * A column of each aggregate for each heading, which has a value for each of {@code columns}.
     *
     * @param keys what to group by, or null for all columns that the pivot does not read
     */
    record Pivot(
            Relation input,
            @Nullable List<Expr> keys,
            List<Expr> columns,
            List<Labelled> headings,
            List<Expr> aggregates,
            Origin origin)
            implements Relation {}

    /**
     * Each row once for each set of columns, with the set's label and its values.
     *
     * @param kept the columns that each of those rows repeats, or null for all that are in no set
     * @param sets if empty, each column that is not kept
     */
    record Unpivot(
            Relation input,
            @Nullable List<Expr> kept,
            List<Labelled> sets,
            String labelName,
            List<String> valueNames,
            boolean keepsNulls,
            Origin origin)
            implements Relation {}

    /** An entry in the IN list of PIVOT or UNPIVOT. */
    record Labelled(List<Expr> values, @Nullable String label) {}

    /** A select list. It aggregates if it has {@code groupBy}, {@code having} or an aggregate function. */
    record Select(
            Relation input,
            List<Expr> items,
            List<Expr> groupBy,
            @Nullable Expr having) implements Relation {
        public Select(Relation input, List<Expr> items) {
            this(input, items, List.of(), null);
        }
    }

    /** {@code groupBy(keys).agg(aggregates)}: the keys, then the aggregates. A number here is not a position. */
    record Grouped(Relation input, List<Expr> keys, List<Expr> aggregates) implements Relation {}

    /** Replaces the columns of these names, and appends those that are new. */
    record WithColumns(Relation input, List<Expr.Alias> columns) implements Relation {}

    /** Removes the named columns, and passes over names that the input lacks. */
    record DropColumns(Relation input, List<Expr> columns) implements Relation {}

    /** Renames the columns called {@code from}, if there are any. */
    record RenameColumn(Relation input, String from, String to) implements Relation {}

    /** Renames all columns, by position. */
    record RenameAll(Relation input, List<String> names, Origin origin) implements Relation {}

    record Join(JoinType type, Relation left, Relation right, JoinCondition condition, Origin origin)
            implements Relation {}

    /** As the right input of a join, a query that may read the columns of the left one. */
    record Lateral(Relation input) implements Relation {}

    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /** How a join pairs rows. A cross join is an inner join on {@code TRUE}. */
    sealed interface JoinCondition {
        record On(Expr condition) implements JoinCondition {}

        record Using(List<String> columns) implements JoinCondition {}

        record Natural() implements JoinCondition {}
    }

    record SetOperation(SetOperator operator, boolean all, Relation left, Relation right, Origin origin)
            implements Relation {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    record Distinct(Relation input) implements Relation {}

    /** Hints about {@code input}, or about the relations in it that they name. */
    record Hinted(Relation input, List<Hint> hints) implements Relation {}

    /**
     * Deals the rows into at most {@code most} partitions, in which those with equal {@code keys} are together.
     *
     * @param rebalances without keys, whether rows move to even out the partitions
     */
    record Repartition(Relation input, boolean rebalances, List<Expr> keys, int most, Origin origin)
            implements Relation {}

    /**
     * The values that a {@link dev.troupe.udf.PartitionFunction} makes. The input's last two columns are each row's partition
     * and its place there, and the function sees the others.
     */
    record MapPartitions(Relation input, UserFunction function, Origin origin) implements Relation {}

    /** {@code SORT BY}: the sort, within each partition. */
    record SortWithin(Sort sort) implements Relation {}

    /** {@code ORDER BY}. A key that is an integer literal is a position in the input, from 1. */
    record Sort(Relation input, List<Expr.SortKey> keys, Origin origin) implements Relation {}

    record Limit(
            Relation input, @Nullable Expr count, @Nullable Expr offset, Origin origin) implements Relation {}
}
