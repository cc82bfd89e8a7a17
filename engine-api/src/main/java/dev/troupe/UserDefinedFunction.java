package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.udf.Closure;
import dev.troupe.udf.Invoker;
import dev.troupe.udf.ScalarFunction;
import dev.troupe.udf.UserFunction;
import org.jspecify.annotations.Nullable;

/**
 * A Java lambda or an aggregator as a function of columns. {@code functions.udf} and {@code functions.udaf} make one. Arguments are converted to the classes that the lambda
 * declares, where SQL would convert them for a built-in function.
 */
public final class UserDefinedFunction {
    private final ScalarFunction lambda;
    private final DataType result;
    private final String name;
    private final boolean deterministic;
    private final boolean driverOnly;
    private @Nullable UserFunction definition;

    private UserDefinedFunction(
            ScalarFunction lambda, DataType result, String name, boolean deterministic, boolean driverOnly) {
        this.lambda = lambda;
        this.result = result;
        this.name = name;
        this.deterministic = deterministic;
        this.driverOnly = driverOnly;
    }

    static UserDefinedFunction of(ScalarFunction lambda, DataType result) {
        return new UserDefinedFunction(lambda, result, "UDF", true, false);
    }

    /** The function's value for these arguments. What the lambda captures is copied at the first use. */
    public Column apply(Column... arguments) {
        return new Column(new Expr.UserCall(definition(), Column.exprs(arguments), Origin.caller()));
    }

    /** The same function, under the name that plans and errors show. */
    public UserDefinedFunction withName(String shown) {
        return new UserDefinedFunction(lambda, result, shown, deterministic, driverOnly);
    }

    /** The same function, which the optimizer may no longer move, repeat or compute ahead. */
    public UserDefinedFunction asNondeterministic() {
        return new UserDefinedFunction(lambda, result, name, false, driverOnly);
    }

    /**
     * The same function, run only on the node that drives the query and one call at a time. Unless the session is remote,
     * it is not copied, so it may use what cannot be serialized. It counts as non-deterministic.
     */
    public UserDefinedFunction asDriverOnly() {
        return new UserDefinedFunction(lambda, result, name, false, true);
    }

    synchronized UserFunction definition() {
        if (definition == null) {
            try {
                Closure code = driverOnly ? Closure.sharing(lambda) : Closure.copyOf(lambda);
                definition = lambda instanceof AggregatorFolder folder
                        ? new UserFunction(
                                name,
                                Closure.copyOf(folder),
                                folder.parameters(),
                                result.queried(),
                                deterministic,
                                false,
                                folder.bufferType())
                        : new UserFunction(
                                name, code, Invoker.parameters(lambda), result.queried(), deterministic, driverOnly);
            } catch (TroupeException e) {
                throw e.at(Origin.caller());
            }
        }
        return definition;
    }
}
