package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Membership in a list of constants of the value's type, among which there may be NULL. Other lists become {@link Or}. */
public record InList(Expression value, List<Literal> items) implements Expression {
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
        return new InList(children.getFirst(), items);
    }
}
