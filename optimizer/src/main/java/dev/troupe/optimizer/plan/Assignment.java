package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;

/** Defines {@code column} as {@code value}. If the value is the column itself, it is merely passed on. */
public record Assignment(ColumnRef column, Expression value) {
    public static Assignment identity(ColumnRef column) {
        return new Assignment(column, column);
    }

    public boolean isIdentity() {
        return column.equals(value);
    }
}
