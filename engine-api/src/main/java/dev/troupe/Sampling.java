package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;

/**
 * Draws a number from 0 up to 1 for each row. It comes from the row's values, and from its rank among equal rows, so it is
 * the same in every run, however the rows are dealt to nodes and threads. The number of rows goes in too, or else a
 * second draw with the same seed would find the rows of a sample all at one end.
 */
record Sampling(DataFrame frame, long seed) {
    private static final String HASH = "hash of the row";
    private static final String DRAW = "draw of the row";
    private static final int FRACTION_BITS = 53;
    private static final int MOST_COPIES = 1000;

    static double chance(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw invalid("A fraction is from 0 to 1, not " + fraction + ".");
        }
        return fraction;
    }

    DataFrame between(double from, double to) {
        return drawing((drawn, draw) -> drawn.filter(draw.geq(from).and(draw.lt(to))));
    }

    /** Keeps each row with the chance that {@code chance} computes for it. */
    DataFrame below(Column chance) {
        return drawing((drawn, draw) -> drawn.filter(draw.lt(chance)));
    }

    List<DataFrame> split(double[] weights) {
        double total = DoubleStream.of(weights).sum();
        if (!(total > 0 && Double.isFinite(total)) || DoubleStream.of(weights).anyMatch(weight -> weight < 0)) {
            throw invalid("Weights cannot be negative, and their sum must be above 0: " + Arrays.toString(weights));
        }
        List<DataFrame> parts = new ArrayList<>();
        double from = 0;
        for (int i = 0; i < weights.length; i++) {
            double to = i == weights.length - 1 ? 1 : from + weights[i] / total;
            parts.add(between(from, to));
            from = to;
        }
        return parts;
    }

    /** A row comes once for each step of Poisson's distribution function that its draw has passed. */
    DataFrame withReplacement(double mean) {
        if (!(mean >= 0 && mean <= MOST_COPIES)) {
            throw invalid("With replacement a fraction is from 0 to " + MOST_COPIES + ", not " + mean + ".");
        }
        List<Double> steps = new ArrayList<>();
        double logChance = -mean;
        double sum = 0;
        for (int copies = 0; copies < mean + 10 * Math.sqrt(mean) + 10; copies++) {
            sum += Math.exp(logChance);
            steps.add(sum);
            logChance += Math.log(mean / (copies + 1));
        }
        return drawing((drawn, draw) -> drawn.withColumn(
                HASH, functions.explode(functions.filter(functions.lit(steps), step -> step.leq(draw)))));
    }

    private DataFrame drawing(BiFunction<DataFrame, Column, DataFrame> choice) {
        return frame.withDistinctNames(input -> {
            List<Column> parts = new ArrayList<>(List.of(functions.lit(seed)));
            for (StructField field : input.schema().fields()) {
                Column column = Column.exactly(field.name());
                // A hash passes over NULL, takes no map, and does not see where a nested value ends.
                parts.add(column.isNull());
                parts.add(field.dataType().isNested() ? column.cast(Primitive.STRING) : column);
            }
            Column hash = Column.exactly(HASH);
            Column bits = functions.xxhash64(
                    hash,
                    input.agg(functions.count(functions.lit(1))).scalar(),
                    functions.row_number().over(Window.partitionBy(hash).orderBy(hash)));
            DataFrame drawn = input.withColumn(HASH, functions.xxhash64(parts.toArray(Column[]::new)))
                    .withColumn(
                            DRAW,
                            functions
                                    .shiftrightunsigned(bits, Long.SIZE - FRACTION_BITS)
                                    .multiply(Math.scalb(1.0, -FRACTION_BITS)));
            DataFrame chosen = choice.apply(drawn, Column.exactly(DRAW)).drop(HASH, DRAW);
            return input.relation().input() instanceof Relation.Sort sort
                    ? chosen.orderBy(Column.of(sort.keys()))
                    : chosen;
        });
    }

    private static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, problem, Origin.caller());
    }
}
