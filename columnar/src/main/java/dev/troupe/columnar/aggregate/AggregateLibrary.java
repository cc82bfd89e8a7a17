package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Set;

/** Binds calls of aggregate functions, by Spark's rules in ANSI mode. */
public final class AggregateLibrary {
    private AggregateLibrary() {}

    /** The lower-case names of all aggregate functions. */
    public static Set<String> names() {
        throw new UnsupportedOperationException();
    }

    /** Checks and coerces the arguments of one of {@link #names}. {@code count(*)} has none. */
    public static AggregateCall bind(
            String name, List<Expression> arguments, boolean distinct, Expression filter, CallContext context) {
        throw new UnsupportedOperationException();
    }

    /** The columns in which a partial aggregation passes on its state for this call. */
    public static List<DataType> stateTypes(AggregateCall call) {
        throw new UnsupportedOperationException();
    }

    /** What the call gives for no rows. If that is not NULL, it never gives NULL. */
    public static Literal emptyResult(AggregateCall call) {
        throw new UnsupportedOperationException();
    }
}
