package dev.troupe.syntax;

import dev.troupe.types.Primitive;
import java.util.List;

/** What a statement does to those of some rows that meet {@code condition}. Of several, the first that applies is taken. */
public record RowChange(Expr condition, Action action) {
    /** The condition of a change that has none. */
    public static final Expr ALWAYS = new Expr.Literal(true, Primitive.BOOLEAN);

    public boolean isUnconditional() {
        return condition.equals(ALWAYS);
    }

    /** What becomes of a row. */
    public sealed interface Action {}

    public record Delete() implements Action {}

    /**
     * Updates a row of the table, or makes a new one in which other columns are NULL.
     *
     * @param columns empty for all columns, in order
     * @param values empty for the source's columns of the same names
     */
    public record Assign(List<String> columns, List<Expr> values) implements Action {}
}
