package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import java.util.Optional;

/** Makes one value of a group's values, which come in pieces if they do not fit in memory. It serves group after group. */
public interface Summary {
    /** The rows of {@code values} from {@code start} up to {@code end}: at least one, after {@code before} of the group's {@code total}. */
    record Piece(Vector values, int start, int end, long before, long total) {
        public boolean isFirst() {
            return before == 0;
        }

        public boolean isLast() {
            return before + (end - start) == total;
        }
    }

    /** Takes the next piece. After a group's last, {@code result} has one more row. */
    void add(Piece piece, VectorBuilder result);

    /** The summary that a call stands for, if any. The call's first argument is the array of values, and the others are constants. */
    static Optional<Summary> of(Call call) {
        return Optional.ofNullable(
                switch (call.function()) {
                    case "interpolated_percentile" -> new Percentiles(call, true);
                    case "discrete_percentile" -> new Percentiles(call, false);
                    case "longest_run" -> new LongestRun(call);
                    case "one_of_each_run" -> new OneOfEachRun();
                    case "histogram_bins" -> new HistogramBins(call);
                    default -> null;
                });
    }
}
