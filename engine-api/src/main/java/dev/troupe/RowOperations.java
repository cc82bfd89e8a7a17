package dev.troupe;

import dev.troupe.syntax.Hint;
import dev.troupe.syntax.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The calls of a {@link DataFrame} that choose, order and deal out rows. */
public sealed interface RowOperations permits DataFrame {
    /** Keeps the rows for which the condition is true. */
    default DataFrame filter(Column condition) {
        return frame().derive(new Relation.Filter(frame().relation(), condition.expr()));
    }

    /** Keeps the rows for which a condition written in SQL is true. */
    default DataFrame filter(String condition) {
        return filter(functions.expr(condition));
    }

    /** The same as {@link #filter(Column)}. */
    default DataFrame where(Column condition) {
        return filter(condition);
    }

    /** The same as {@link #filter(String)}. */
    default DataFrame where(String condition) {
        return filter(condition);
    }

    /** Sorts the rows: ascending with NULL first, unless a key says otherwise. */
    default DataFrame orderBy(Column... keys) {
        return frame().derive(sorted(keys));
    }

    /** Sorts the rows by the named columns, ascending. */
    default DataFrame orderBy(String first, String... more) {
        return orderBy(Column.named(first, more));
    }

    /** The same as {@link #orderBy(Column...)}. */
    default DataFrame sort(Column... keys) {
        return orderBy(keys);
    }

    /** The same as {@link #orderBy(String, String...)}. */
    default DataFrame sort(String first, String... more) {
        return orderBy(first, more);
    }

    /** Sorts the rows of each partition, and so of each file that they are written to. */
    default DataFrame sortWithinPartitions(Column... keys) {
        return frame().derive(new Relation.SortWithin(sorted(keys)));
    }

    /** Sorts the rows of each partition by the named columns, ascending. */
    default DataFrame sortWithinPartitions(String first, String... more) {
        return sortWithinPartitions(Column.named(first, more));
    }

    /** Deals the rows into at most this many partitions: by {@code keys}, or with none evenly. */
    default DataFrame repartition(int partitions, Column... keys) {
        return frame().derive(new Relation.Repartition(
                frame().relation(), true, Column.exprs(keys), partitions, Origin.caller()));
    }

    /** Deals the rows so that those with equal keys share a partition. */
    default DataFrame repartition(Column... keys) {
        return repartition(Integer.MAX_VALUE, keys);
    }

    /** Merges partitions until there are at most this many. */
    default DataFrame coalesce(int partitions) {
        return frame().derive(
                        new Relation.Repartition(frame().relation(), false, List.of(), partitions, Origin.caller()));
    }

    /** These rows with a hint, such as {@code broadcast}. Its parameters are whole numbers, names and named columns. */
    default DataFrame hint(String name, Object... parameters) {
        List<Hint.Argument> arguments =
                Arrays.stream(parameters).map(Names::hintArgument).toList();
        return frame().derive(
                        new Relation.Hinted(frame().relation(), List.of(new Hint(name, arguments, Origin.caller()))));
    }

    /** Keeps the first {@code count} rows. */
    default DataFrame limit(int count) {
        return frame().derive(new Relation.Limit(frame().relation(), JavaValues.literal(count), null, Origin.caller()));
    }

    /** Skips the first {@code count} rows. */
    default DataFrame offset(int count) {
        return frame().derive(new Relation.Limit(frame().relation(), null, JavaValues.literal(count), Origin.caller()));
    }

    /** Removes duplicate rows. */
    default DataFrame distinct() {
        return frame().derive(new Relation.Distinct(frame().relation()));
    }

    /** The same as {@link #distinct}. */
    default DataFrame dropDuplicates() {
        return distinct();
    }

    /** Keeps one row for each combination of values of the named columns. */
    default DataFrame dropDuplicates(String first, String... more) {
        return dropDuplicates(Stream.concat(Stream.of(first), Stream.of(more)).toArray(String[]::new));
    }

    /** Keeps one row for each combination of values of the named columns: right after {@code orderBy} the first, and otherwise any. */
    default DataFrame dropDuplicates(String[] columns) {
        if (columns.length == 0) {
            return limit(1);
        }
        Column[] keys = Stream.of(columns).map(Column::exactly).toArray(Column[]::new);
        Column[] order = frame().relation().input() instanceof Relation.Sort sort ? Column.of(sort.keys()) : keys;
        String rank = "rank among duplicates";
        DataFrame kept = frame().withColumn(
                        rank,
                        functions.row_number().over(Window.partitionBy(keys).orderBy(order)))
                .filter(Column.exactly(rank).equalTo(1))
                .drop(rank);
        return frame().relation().input() instanceof Relation.Sort ? kept.orderBy(order) : kept;
    }

    /** Keeps each row with the chance {@code fraction}. */
    default DataFrame sample(double fraction) {
        return sample(false, fraction);
    }

    /** Keeps each row with the chance {@code fraction}. The same rows and seed give the same sample. */
    default DataFrame sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    /** Takes each row {@code fraction} times on average: with replacement any number of times, and otherwise at most once. */
    default DataFrame sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
    }

    /** Like {@link #sample(boolean, double)}. The same rows and seed give the same sample. */
    default DataFrame sample(boolean withReplacement, double fraction, long seed) {
        Sampling sampling = new Sampling(frame(), seed);
        return withReplacement ? sampling.withReplacement(fraction) : sampling.between(0, Sampling.chance(fraction));
    }

    /** Puts each row in exactly one part, with chances in proportion to the weights. */
    default DataFrame[] randomSplit(double[] weights) {
        return randomSplit(weights, ThreadLocalRandom.current().nextLong());
    }

    /** Like {@link #randomSplit(double[])}. The same rows and seed give the same parts. */
    default DataFrame[] randomSplit(double[] weights, long seed) {
        return randomSplitAsList(weights, seed).toArray(DataFrame[]::new);
    }

    /** The same as {@link #randomSplit(double[], long)}. */
    default List<DataFrame> randomSplitAsList(double[] weights, long seed) {
        return new Sampling(frame(), seed).split(weights);
    }

    private Relation.Sort sorted(Column[] keys) {
        return new Relation.Sort(frame().relation(), Column.sortKeys(keys), Origin.caller());
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
