package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;
import java.util.stream.IntStream;

/** Defines {@code column} as {@code value}. If the value is the column itself, it is merely passed on. */
public record Assignment(ColumnRef column, Expression value) {
    public static Assignment identity(ColumnRef column) {
        return new Assignment(column, column);
    }

    /** Defines each column as the value at its position. */
    public static List<Assignment> zip(List<ColumnRef> columns, List<? extends Expression> values) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Assignment(columns.get(i), values.get(i)))
                .toList();
    }

    public boolean isIdentity() {
        return column.equals(value);
    }
}
