package dev.troupe.columnar.expression;

import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant, in the form that {@link dev.troupe.columnar.vector.Values} describes. */
public record Literal(@Nullable Object value, DataType type) implements Expression {
    public static final Literal TRUE = new Literal(1L, Primitive.BOOLEAN);
    public static final Literal FALSE = new Literal(0L, Primitive.BOOLEAN);

    public static Literal of(String text) {
        return new Literal(Bytes.of(text), Primitive.STRING);
    }

    public static Literal nullOf(DataType type) {
        return new Literal(null, type);
    }

    public boolean isNull() {
        return value == null;
    }

    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }
}
