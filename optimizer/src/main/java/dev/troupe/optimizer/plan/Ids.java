package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.types.DataType;

/** Hands out the ids of one query. */
public final class Ids {
    private int columns;
    private int shares;

    public ColumnRef column(String name, DataType type) {
        return new ColumnRef(columns++, name, type);
    }

    /** A new column with the name and type of {@code original}. */
    public ColumnRef copy(ColumnRef original) {
        return column(original.name(), original.type());
    }

    public int share() {
        return shares++;
    }
}
