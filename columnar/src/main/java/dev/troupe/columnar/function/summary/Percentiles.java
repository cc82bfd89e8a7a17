package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.ArrayType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongToIntFunction;

/** One percentile of sorted values, or an array of them. Each follows from the values at two ranks. */
final class Percentiles implements Summary {
    private final boolean interpolated;
    private final boolean reversed;
    private final boolean several;
    private final double[] fractions;

    // Of a group that comes in pieces: the values at the ranks that matter, and the row of each rank.
    private final VectorBuilder picked;
    private final Map<Long, Integer> pickedRows = new HashMap<>();

    Percentiles(Call call, boolean interpolated) {
        this.interpolated = interpolated;
        reversed = call.arguments().get(2).equals(Literal.TRUE);
        several = call.type() instanceof ArrayType;
        List<?> written = several ? (List<?>) Summaries.constant(call, 1) : List.of(Summaries.constant(call, 1));
        fractions = written.stream().mapToDouble(Double.class::cast).toArray();
        picked = Summaries.newKeep(call);
    }

    @Override
    public void add(Piece piece, VectorBuilder result) {
        if (piece.isFirst() && piece.isLast()) {
            append(piece.values(), rank -> rowOf(rank, piece), piece.total(), result);
            return;
        }
        for (double fraction : fractions) {
            double position = position(fraction, piece.total());
            pick((long) position, piece);
            pick((long) Math.ceil(position), piece);
        }
        if (piece.isLast()) {
            append(picked.vector(), rank -> Objects.requireNonNull(pickedRows.get(rank)), piece.total(), result);
            picked.clear();
            pickedRows.clear();
        }
    }

    /** A rank from 0, or a place between two. */
    private double position(double fraction, long total) {
        return interpolated ? (total - 1) * fraction : Math.max(0, Math.ceil(total * fraction) - 1);
    }

    /** Negative if the rank is in another piece. */
    private int rowOf(long rank, Piece piece) {
        long offset = (reversed ? piece.total() - 1 - rank : rank) - piece.before();
        return offset >= 0 && offset < piece.end() - piece.start() ? piece.start() + (int) offset : -1;
    }

    private void pick(long rank, Piece piece) {
        int row = rowOf(rank, piece);
        if (row >= 0) {
            pickedRows.put(rank, picked.size());
            picked.appendRow(piece.values(), row);
        }
    }

    private void append(Vector values, LongToIntFunction rows, long total, VectorBuilder result) {
        VectorBuilder target = several ? ((ArrayBuilder) result).elements() : result;
        for (double fraction : fractions) {
            double position = position(fraction, total);
            long below = (long) position;
            int low = rows.applyAsInt(below);
            int high = rows.applyAsInt((long) Math.ceil(position));
            if (low == high || Double.compare(Summaries.number(values, low), Summaries.number(values, high)) == 0) {
                target.appendRow(values, low);
            } else {
                Summaries.appendNumber(
                        target,
                        ((double) (below + 1) - position) * Summaries.number(values, low)
                                + (position - (double) below) * Summaries.number(values, high));
            }
        }
        if (several) {
            ((ArrayBuilder) result).endRow();
        }
    }
}
