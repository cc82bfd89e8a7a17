package dev.troupe.columnar.function.nested;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of {@code array_sort} with a comparator. It sorts by Batcher's odd-even merging network, in which all
 * comparisons of a round are known ahead, so that the lambda gets them as one batch. Ties keep their order.
 */
final class ComparatorSort implements Kernel {
    private final Call call;
    private final LambdaRunner comparator;
    private final Elements elements = new Elements();
    private final Scratch slots = new Scratch();
    private final Scratch pairs = new Scratch();

    ComparatorSort(Call call) {
        this.call = call;
        comparator = new LambdaRunner(call.lambdas().getFirst());
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        ArrayVector arrays = elements.of((ArrayVector) arguments[0], count);
        int[] order = out.ids(elements.size());
        Arrays.setAll(order, i -> i);
        int longest = IntStream.range(0, count).map(arrays::length).max().orElse(0);
        for (int run = 1; run < longest; run *= 2) {
            for (int gap = run; gap > 0; gap /= 2) {
                round(arguments, arrays, count, run, gap, order);
            }
        }
        return arrays.withElements(Vectors.gather(arrays.elements(), order, elements.size(), out.child(0)));
    }

    private void round(Vector[] arguments, ArrayVector arrays, int count, int run, int gap, int[] order) {
        int[] lows = slots.ids(elements.size());
        int[] owners = slots.starts(elements.size());
        int[] earlier = pairs.starts(elements.size());
        int[] later = pairs.ends(elements.size());
        int size = 0;
        for (int row = 0; row < count; row++) {
            for (int i = gap % run; i + gap < arrays.length(row); i++) {
                if ((i - gap % run) % (2 * gap) < gap && i / (2 * run) == (i + gap) / (2 * run)) {
                    int low = arrays.starts()[row] + i;
                    lows[size] = low;
                    owners[size] = row;
                    earlier[size] = Math.min(order[low], order[low + gap]);
                    later[size++] = Math.max(order[low], order[low + gap]);
                }
            }
        }
        List<Vector> values = List.of(
                Vectors.gather(arrays.elements(), later, size, pairs.child(0)),
                Vectors.gather(arrays.elements(), earlier, size, pairs.child(1)));
        LongVector signs = (LongVector) comparator.apply(values, size, owners, arguments);
        for (int i = 0; i < size; i++) {
            if (signs.isNull(i)) {
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE, "The comparator of array_sort gave NULL.", call.origin());
            }
            boolean swapped = signs.values()[i] < 0;
            order[lows[i]] = swapped ? later[i] : earlier[i];
            order[lows[i] + gap] = swapped ? earlier[i] : later[i];
        }
    }
}
