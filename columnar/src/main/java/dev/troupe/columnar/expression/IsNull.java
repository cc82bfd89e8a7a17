package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Whether a value is NULL. */
public record IsNull(Expression value) implements Expression {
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
        return new IsNull(children.getFirst());
    }
}
