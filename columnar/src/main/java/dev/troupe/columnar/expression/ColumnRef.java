package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column. Its id is unique in the query and is all that identifies it; the name is for people. */
public record ColumnRef(int id, String name, DataType type) implements Expression {
    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnRef column && column.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
