package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/**
 * An early copy of a predicate that can fail, as a conjunct of a filter below the guards of the original. It removes
 * only rows that the original would remove, and where the predicate raises an error it lets rows through instead.
 */
public record Tentative(Expression predicate) implements Expression {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(predicate);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Tentative(children.getFirst());
    }

    @Override
    public boolean canFail() {
        return false;
    }
}
