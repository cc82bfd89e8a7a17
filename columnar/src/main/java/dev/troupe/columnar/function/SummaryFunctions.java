package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.internal;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleBuilder;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongBuilder;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.StructBuilder;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.ArrayType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Functions that no query can name. They make an aggregate's result from the array of a group's values, which is never empty. */
final class SummaryFunctions {
    /** Among equally close bins one pair is drawn, so that evenly spread values do not pile up at one end. The seed is Spark's. */
    private static final long TIE_SEED = 31_183;

    private SummaryFunctions() {}

    /** Appends to {@code result} what follows from the values from {@code start} up to {@code end}. */
    private interface Summary {
        void append(Vector values, int start, int end, VectorBuilder result);
    }

    static List<Definition> definitions() {
        return List.of(
                internal("interpolated_percentile(sorted, fraction, reversed)").kernel(call -> percentiles(call, true)),
                internal("discrete_percentile(sorted, fraction, reversed)").kernel(call -> percentiles(call, false)),
                internal("longest_run(sorted, reversed)").kernel(call -> {
                    boolean last = call.arguments().get(1).equals(Literal.TRUE);
                    return summarizing(
                            call,
                            (values, start, end, result) ->
                                    result.appendRow(values, longestRun(values, start, end, last)));
                }),
                internal("one_of_each_run(sorted)").kernel(call -> summarizing(call, SummaryFunctions::oneOfEachRun)),
                internal("histogram_bins(values, bins)").kernel(call -> {
                    int most = ((Long) constant(call, 1)).intValue();
                    return summarizing(
                            call,
                            (values, start, end, result) -> histogram(values, start, end, most, (ArrayBuilder) result));
                }),
                internal("joined_texts(texts, delimiter)").rows(SummaryFunctions::join));
    }

    private static Object constant(Call call, int index) {
        return Objects.requireNonNull(((Literal) call.arguments().get(index)).value());
    }

    private static Kernel summarizing(Call call, Summary summary) {
        VectorBuilder result = VectorBuilder.unreserved(call.type());
        return (arguments, _, count, _) -> {
            ArrayVector groups = (ArrayVector) arguments[0];
            result.clear();
            for (int i = 0; i < count; i++) {
                if (groups.length(i) == 0) {
                    result.appendNull();
                } else {
                    summary.append(groups.elements(), groups.starts()[i], groups.ends()[i], result);
                }
            }
            return result.vector();
        };
    }

    private static Kernel percentiles(Call call, boolean interpolated) {
        boolean reversed = call.arguments().get(2).equals(Literal.TRUE);
        boolean several = call.type() instanceof ArrayType;
        List<?> written = several ? (List<?>) constant(call, 1) : List.of(constant(call, 1));
        double[] fractions = written.stream().mapToDouble(Double.class::cast).toArray();
        int step = reversed ? -1 : 1;
        return summarizing(call, (values, start, end, result) -> {
            VectorBuilder target = several ? ((ArrayBuilder) result).elements() : result;
            int first = reversed ? end - 1 : start;
            for (double fraction : fractions) {
                if (interpolated) {
                    interpolate(values, first, step, (end - start - 1) * fraction, target);
                } else {
                    target.appendRow(values, first + step * Math.max(0, (int) Math.ceil((end - start) * fraction) - 1));
                }
            }
            if (several) {
                ((ArrayBuilder) result).endRow();
            }
        });
    }

    private static void interpolate(Vector values, int first, int step, double position, VectorBuilder target) {
        int below = (int) position;
        double low = number(values, first + step * below);
        double high = number(values, first + step * (int) Math.ceil(position));
        if (Double.compare(low, high) == 0) {
            target.appendRow(values, first + step * below);
        } else {
            appendNumber(target, (below + 1 - position) * low + (position - below) * high);
        }
    }

    private static double number(Vector values, int row) {
        return values instanceof DoubleVector reals
                ? reals.values()[row]
                : (double) ((LongVector) values).values()[row];
    }

    private static void appendNumber(VectorBuilder target, double value) {
        if (target instanceof DoubleBuilder reals) {
            reals.appendDouble(value);
        } else {
            ((LongBuilder) target).appendLong((long) value);
        }
    }

    private static int longestRun(Vector values, int start, int end, boolean last) {
        int best = start;
        int longest = 0;
        for (int from = start, to = start; from < end; from = to) {
            while (to < end && CellOrder.compare(values, from, values, to) == 0) {
                to++;
            }
            if (to - from > longest || (last && to - from == longest)) {
                best = from;
                longest = to - from;
            }
        }
        return best;
    }

    private static void oneOfEachRun(Vector values, int start, int end, VectorBuilder result) {
        ArrayBuilder set = (ArrayBuilder) result;
        for (int i = start; i < end; i++) {
            if (i == start || CellOrder.compare(values, i - 1, values, i) != 0) {
                set.elements().appendRow(values, i);
            }
        }
        set.endRow();
    }

    /** The method of Ben-Haim and Tom-Tov: each value is a bin, and while there are too many the two closest become one. */
    private static void histogram(Vector values, int start, int end, int most, ArrayBuilder result) {
        double[] centers = new double[Math.min(most, end - start) + 1];
        double[] heights = new double[centers.length];
        int bins = 0;
        Random ties = new Random(TIE_SEED);
        for (int i = start; i < end; i++) {
            int at = Arrays.binarySearch(centers, 0, bins, number(values, i));
            if (at < 0) {
                at = ~at;
                System.arraycopy(centers, at, centers, at + 1, bins - at);
                System.arraycopy(heights, at, heights, at + 1, bins++ - at);
                centers[at] = number(values, i);
                heights[at] = 0;
            }
            heights[at]++;
            if (bins > most) {
                mergeClosest(centers, heights, bins--, ties);
            }
        }
        StructBuilder bin = (StructBuilder) result.elements();
        for (int i = 0; i < bins; i++) {
            appendNumber(bin.field(0), centers[i]);
            appendNumber(bin.field(1), heights[i]);
            bin.endRow();
        }
        result.endRow();
    }

    private static void mergeClosest(double[] centers, double[] heights, int bins, Random ties) {
        int at = 0;
        int tied = 1;
        for (int i = 1; i + 1 < bins; i++) {
            double gap = centers[i + 1] - centers[i];
            double least = centers[at + 1] - centers[at];
            if (gap < least) {
                at = i;
                tied = 1;
            } else if (gap == least && ties.nextDouble() <= 1.0 / ++tied) {
                at = i;
            }
        }
        double height = heights[at] + heights[at + 1];
        centers[at] = centers[at] * (heights[at] / height) + centers[at + 1] / height * heights[at + 1];
        heights[at] = height;
        System.arraycopy(centers, at + 2, centers, at + 1, bins - at - 2);
        System.arraycopy(heights, at + 2, heights, at + 1, bins - at - 2);
    }

    /** Each element is a text, or a tuple that ends with one. */
    private static void join(Cursor row) {
        ArrayVector groups = (ArrayVector) row.vector(0);
        Vector texts = groups.elements() instanceof StructVector tuples
                ? tuples.fields().getLast()
                : groups.elements();
        BytesVector flat =
                texts instanceof DictionaryVector coded ? coded.dictionary().entries() : (BytesVector) texts;
        int start = groups.starts()[row.index()];
        for (int i = start; i < groups.ends()[row.index()]; i++) {
            int entry = texts instanceof DictionaryVector coded ? coded.ids()[i] : i;
            (i == start ? row : row.append(row.text(1))).append(flat.data(), flat.starts()[entry], flat.ends()[entry]);
        }
        row.end();
    }
}
