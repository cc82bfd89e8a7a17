package dev.troupe;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Statistics of a DataFrame. All but {@link #sampleBy} run a query at once. */
public final class DataFrameStatFunctions {
    private static final double USUAL_SUPPORT = 0.01;

    private final DataFrame frame;

    DataFrameStatFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /** The quantiles of a column, without NULL and NaN; none if it has no other values. They are exact, whatever error is allowed. */
    public double[] approxQuantile(String column, double[] probabilities, double relativeError) {
        return approxQuantile(new String[] {column}, probabilities, relativeError)[0];
    }

    /** {@link #approxQuantile(String, double[], double)} for each of these columns. */
    public double[][] approxQuantile(String[] columns, double[] probabilities, double relativeError) {
        List<Double> fractions =
                DoubleStream.of(probabilities).map(Sampling::chance).boxed().toList();
        if (columns.length == 0 || fractions.isEmpty()) {
            return new double[columns.length][0];
        }
        Row quantiles = frame.select(Stream.of(columns)
                        .map(this::number)
                        .map(value -> Column.call(
                                "percentile_approx", functions.when(functions.not(value.isNaN()), value), fractions))
                        .toArray(Column[]::new))
                .first();
        return IntStream.range(0, columns.length)
                .mapToObj(i -> Objects.requireNonNullElse(quantiles.<Double>getList(i), List.<Double>of()).stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The covariance of a sample. As in Spark, NULL counts as 0. */
    public double cov(String first, String second) {
        return ofPairs(functions.covar_samp(zeroForNull(first), zeroForNull(second)), 0);
    }

    /** Pearson's coefficient of correlation; NaN if a column does not vary. As in Spark, NULL counts as 0. */
    public double corr(String first, String second) {
        Column x = zeroForNull(first);
        Column y = zeroForNull(second);
        return ofPairs(
                functions.try_divide(
                        functions.covar_pop(x, y), functions.stddev_pop(x).multiply(functions.stddev_pop(y))),
                Double.NaN);
    }

    /** The same as {@link #corr(String, String)}. The only method is {@code pearson}. */
    public double corr(String first, String second, String method) {
        if (!method.equals("pearson")) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "The only method of corr is 'pearson'.", Origin.caller());
        }
        return corr(first, second);
    }

    /** How often each pair occurs, with a row for each value of {@code first} and a column for each of {@code second}. */
    public DataFrame crosstab(String first, String second) {
        return frame.groupBy(text(first).as(first + "_" + second))
                .pivot(functions.replace(text(second), functions.lit("`"), functions.lit("")))
                .count()
                .na()
                .fill(0);
    }

    /** The values that make up at least 1% of each of these columns. */
    public DataFrame freqItems(String[] columns) {
        return freqItems(columns, USUAL_SUPPORT);
    }

    /** One row with an array {@code name_freqItems} for each column, of exactly the values that make up at least that share of it. */
    public DataFrame freqItems(String[] columns, double support) {
        double least = Sampling.chance(support);
        long rows = Math.max(1, frame.count());
        return Stream.of(columns)
                .map(name -> frame.groupBy(functions.col(name).as("item"))
                        .count()
                        .filter(functions.col("count").divide(rows).geq(least))
                        // A struct keeps a NULL in the list.
                        .agg(functions
                                .collect_list(functions.struct(functions.col("item")))
                                .getField("item")
                                .as(name + "_freqItems")))
                .reduce(DataFrame::crossJoin)
                .orElseGet(frame.session()::emptyDataFrame);
    }

    /** Keeps each row with the chance that {@code fractions} has for its value of the column, or else with none. */
    public <T> DataFrame sampleBy(String column, Map<T, Double> fractions, long seed) {
        return sampleBy(functions.col(column), fractions, seed);
    }

    /** Keeps each row with the chance that {@code fractions} has for its value of the column, or else with none. */
    public <T> DataFrame sampleBy(Column column, Map<T, Double> fractions, long seed) {
        Column chance = functions.when(functions.lit(false), 0.0);
        for (Map.Entry<T, Double> stratum : fractions.entrySet()) {
            chance = chance.when(column.eqNullSafe(stratum.getKey()), Sampling.chance(stratum.getValue()));
        }
        return new Sampling(frame, seed).below(chance);
    }

    private double ofPairs(Column statistic, double otherwise) {
        return frame.agg(functions.coalesce(statistic, functions.lit(otherwise)))
                .first()
                .getDouble(0);
    }

    private Column zeroForNull(String name) {
        return functions.coalesce(number(name), functions.lit(0.0));
    }

    private Column number(String name) {
        DataType type = frame.field(name).dataType();
        if (!type.isNumeric()) {
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "The column `" + name + "` is " + type.sql() + ", and this needs numbers.",
                    Origin.caller());
        }
        return functions.col(name).cast(Primitive.DOUBLE);
    }

    private static Column text(String name) {
        return functions.coalesce(functions.col(name).cast(Primitive.STRING), functions.lit("null"));
    }
}
