package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.columnar.aggregate.UserAggregate;
import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the call of a user's aggregate as {@code finish(fold(arguments))}: a scalar function of an aggregate of the library. */
final class UserAggregates {
    private UserAggregates() {}

    /** Null unless the expression is such a call, with or without {@code OVER}. */
    static @Nullable Expr expand(Expr expression, Map<String, UserFunction> registered) {
        Expr called = expression instanceof Expr.Windowed windowed ? windowed.function() : expression;
        UserFunction function = switch (called) {
            case Expr.UserCall call -> call.function();
            case Expr.Call call when !registered.isEmpty() -> registered.get(Scope.key(call.name()));
            default -> null;
        };
        DataType buffer = function == null ? null : function.buffer();
        if (function == null || buffer == null) {
            return null;
        }
        Expr.Call written = asCall(called);
        Origin origin = written.origin();
        Expr fold = new Expr.UserCall(scalar(function, function.parameters(), buffer), written.arguments(), origin);
        Expr folded = new Expr.Call(UserAggregate.NAME, List.of(fold), written.distinct(), written.filter(), origin);
        return new Expr.UserCall(
                scalar(function, List.of(Primitive.VOID), function.result()),
                List.of(
                        expression instanceof Expr.Windowed windowed
                                ? new Expr.Windowed(folded, windowed.over(), windowed.origin())
                                : folded),
                origin);
    }

    /** A call of any function, as SQL would write it. */
    static Expr.Call asCall(Expr called) {
        return called instanceof Expr.UserCall call
                ? new Expr.Call(call.function().name(), call.arguments(), call.origin())
                : (Expr.Call) called;
    }

    private static UserFunction scalar(UserFunction aggregate, List<DataType> parameters, DataType result) {
        return new UserFunction(
                aggregate.name(), aggregate.code(), parameters, result, aggregate.deterministic(), false);
    }
}
