package dev.troupe.columnar.expression;

import dev.troupe.Origin;
import dev.troupe.types.DataType;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.function.Predicate;

/** A call of a user's own function. It sees NULL arguments, and may fail. */
public record UserCall(UserFunction function, List<Expression> arguments, Origin origin) implements Expression {
    @Override
    public DataType type() {
        return function.result();
    }

    @Override
    public List<Expression> children() {
        return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new UserCall(function, children, origin);
    }

    @Override
    public boolean canFail() {
        return true;
    }

    @Override
    public boolean isDeterministic() {
        return function.deterministic() && Expression.super.isDeterministic();
    }

    /** Whether any part of an expression calls a function that passes {@code test}. */
    public static boolean isIn(Expression expression, Predicate<UserFunction> test) {
        return (expression instanceof UserCall call && test.test(call.function))
                || expression.children().stream().anyMatch(child -> isIn(child, test));
    }
}
