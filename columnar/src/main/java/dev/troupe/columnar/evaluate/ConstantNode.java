package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** A literal, as a vector that is filled again only for a batch longer than any before. */
final class ConstantNode implements Node {
    private final Literal literal;
    private @Nullable Vector vector;
    private int capacity;

    ConstantNode(Literal literal) {
        this.literal = literal;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (vector == null || capacity < batch.size()) {
            capacity = Math.max(batch.size(), 2 * capacity);
            vector = Vectors.constant(literal.type(), literal.value(), capacity);
        }
        return vector;
    }
}
