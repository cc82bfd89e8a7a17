package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Negation; NULL stays NULL. */
public record Not(Expression value) implements Expression {
    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Not(children.getFirst());
    }
}
