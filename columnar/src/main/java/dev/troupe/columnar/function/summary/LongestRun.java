package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;

/** The most frequent of sorted values: the first of several, or the last. */
final class LongestRun implements Summary {
    private final boolean lastWins;

    // What earlier pieces leave: the best value so far and the last one, with the lengths of their runs.
    private final VectorBuilder best;
    private final VectorBuilder edge;
    private long longest;
    private long run;

    LongestRun(Call call) {
        lastWins = call.arguments().get(1).equals(Literal.TRUE);
        best = Summaries.newKeep(call);
        edge = Summaries.newKeep(call);
    }

    @Override
    public void add(Piece piece, VectorBuilder result) {
        Vector values = piece.values();
        longest = piece.isFirst() ? 0 : longest;
        boolean goesOn = !piece.isFirst() && CellOrder.compare(edge.vector(), 0, values, piece.start()) == 0;
        int winner = -1;
        for (int from = piece.start(), to = from; from < piece.end(); from = to) {
            while (to < piece.end() && CellOrder.compare(values, from, values, to) == 0) {
                to++;
            }
            run = (goesOn && from == piece.start() ? run : 0) + (to - from);
            if (run > longest || (lastWins && run == longest)) {
                winner = from;
                longest = run;
            }
        }
        if (piece.isLast()) {
            result.appendRow(winner < 0 ? best.vector() : values, Math.max(0, winner));
            return;
        }
        Summaries.replace(edge, values, piece.end() - 1);
        if (winner >= 0) {
            Summaries.replace(best, values, winner);
        }
    }
}
