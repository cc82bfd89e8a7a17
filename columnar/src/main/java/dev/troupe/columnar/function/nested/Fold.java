package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernel of {@code aggregate}. It goes through all arrays side by side: each step merges one element of each. */
final class Fold implements Kernel {
    private final DataType type;
    private final LambdaRunner merge;
    private final @Nullable LambdaRunner finish;
    private final VectorBuilder running;
    private final VectorBuilder spare;
    private final VectorBuilder done;
    private final Scratch scratch = new Scratch();
    private final Scratch finished = new Scratch();

    Fold(Call call) {
        type = call.type();
        merge = new LambdaRunner(call.lambdas().getFirst());
        finish = call.lambdas().size() == 1
                ? null
                : new LambdaRunner(call.lambdas().getLast());
        running = VectorBuilder.unreserved(call.arguments().get(1).type());
        spare = VectorBuilder.unreserved(call.arguments().get(1).type());
        done = VectorBuilder.unreserved(call.arguments().get(1).type());
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        ArrayVector arrays = (ArrayVector) arguments[0];
        // For each of the sums, its row; for each row, the place of its sum among those that are done; and the reverse.
        int[] rows = scratch.starts(count);
        int[] places = finished.starts(count);
        int[] doneRows = finished.ends(count);
        int[] going = scratch.ids(count);
        int[] ending = finished.ids(count);
        int[] positions = scratch.ends(count);
        System.arraycopy(Vectors.identity(count), 0, rows, 0, count);
        Arrays.fill(places, 0, count, -1);
        done.clear();
        Vector sums = arguments[1];
        for (int step = 0, size = count; size > 0; step++) {
            int left = 0;
            int ended = 0;
            for (int i = 0; i < size; i++) {
                int row = rows[i];
                if (step < arrays.length(row)) {
                    going[left] = i;
                    positions[left] = arrays.starts()[row] + step;
                    rows[left++] = row;
                } else if (!arrays.isNull(row)) {
                    places[row] = done.size() + ended;
                    doneRows[places[row]] = row;
                    ending[ended++] = i;
                }
            }
            done.append(sums, ending, ended);
            // The lambda's result may share arrays with its input, so the next input is copied by way of a second
            // buffer.
            VectorBuilder next = step % 2 == 0 ? running : spare;
            next.clear();
            next.append(sums, going, left);
            sums = merge.apply(
                    List.of(next.vector(), Vectors.gather(arrays.elements(), positions, left, scratch.child(0))),
                    left,
                    rows,
                    arguments);
            size = left;
        }
        Vector results =
                finish == null ? done.vector() : finish.apply(List.of(done.vector()), done.size(), doneRows, arguments);
        return Vectors.gatherOrNull(results, type, places, count, out);
    }
}
