package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;

/** The array of the different values among sorted ones. */
final class OneOfEachRun implements Summary {
    @Override
    public void add(Piece piece, VectorBuilder result) {
        VectorBuilder set = ((ArrayBuilder) result).elements();
        Vector values = piece.values();
        if (piece.isFirst() || CellOrder.compare(set.vector(), set.size() - 1, values, piece.start()) != 0) {
            set.appendRow(values, piece.start());
        }
        for (int i = piece.start() + 1; i < piece.end(); i++) {
            if (CellOrder.compare(values, i - 1, values, i) != 0) {
                set.appendRow(values, i);
            }
        }
        if (piece.isLast()) {
            ((ArrayBuilder) result).endRow();
        }
    }
}
