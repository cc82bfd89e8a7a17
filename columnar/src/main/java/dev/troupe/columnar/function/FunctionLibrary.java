package dev.troupe.columnar.function;

import dev.troupe.columnar.expression.Expression;
import java.util.List;
import java.util.Set;

/** Binds calls of scalar functions and operators, by Spark's rules in ANSI mode. */
public final class FunctionLibrary {
    private FunctionLibrary() {}

    /** The lower-case names of all scalar functions, and of the operators that {@code Expr.Call} lists. */
    public static Set<String> names() {
        throw new UnsupportedOperationException();
    }

    /** Checks and coerces the arguments of one of {@link #names}. The result may be any kind of expression. */
    public static Expression bind(String name, List<Expression> arguments, CallContext context) {
        throw new UnsupportedOperationException();
    }
}
