package dev.troupe.columnar.expression;

import dev.troupe.Origin;
import dev.troupe.types.DataType;
import java.util.List;

/** A scalar function of the library. Only the library makes these; arithmetic goes by its symbol, such as {@code +}. */
public record Call(
        String function, List<Expression> arguments, DataType type, Traits traits, Origin origin, List<Lambda> lambdas)
        implements Expression {
    public Call(String function, List<Expression> arguments, DataType type, Traits traits, Origin origin) {
        this(function, arguments, type, traits, origin, List.of());
    }

    /** The same call under a type that differs only in the names of fields. */
    public Call withType(DataType renamed) {
        return new Call(function, arguments, renamed, traits, origin, lambdas);
    }
    /**
     * What the optimizer may assume about a function at these argument types.
     *
     * @param strict a NULL argument gives NULL
     * @param makesNulls it may give NULL although no argument is
     */
    public record Traits(boolean strict, boolean makesNulls, boolean canFail, boolean deterministic) {}

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Call(function, children, type, traits, origin, lambdas);
    }

    @Override
    public boolean canFail() {
        return traits.canFail() || Expression.super.canFail();
    }

    @Override
    public boolean isDeterministic() {
        return traits.deterministic() && Expression.super.isDeterministic();
    }
}
