package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import java.util.List;

/** The first value that is not NULL. Later ones are evaluated only for rows that need them. */
public record Coalesce(List<Expression> values) implements Expression {
    @Override
    public DataType type() {
        return values.getFirst().type();
    }

    @Override
    public List<Expression> children() {
        return values;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Coalesce(children);
    }
}
