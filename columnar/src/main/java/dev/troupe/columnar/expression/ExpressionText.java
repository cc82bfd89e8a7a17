package dev.troupe.columnar.expression;

import java.util.function.Function;

/** Writes expressions as SQL, for {@code EXPLAIN} and for messages. */
public final class ExpressionText {
    private ExpressionText() {}

    /** The text, with columns under their names. */
    public static String of(Expression expression) {
        return of(expression, ColumnRef::name);
    }

    public static String of(Expression expression, Function<ColumnRef, String> names) {
        return expression.toString();
    }

    public static String of(AggregateCall call, Function<ColumnRef, String> names) {
        return call.toString();
    }
}
