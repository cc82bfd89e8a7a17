package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.ExternalValues;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.udf.Invoker;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds and runs the calls of users' own functions. */
public final class UserFunctions {
    private UserFunctions() {}

    public static Expression bind(UserFunction function, List<Expression> arguments, CallContext context) {
        List<DataType> parameters = function.parameters();
        if (arguments.size() != parameters.size()) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "`%s` takes %d argument%s, not %d."
                            .formatted(
                                    function.name(),
                                    parameters.size(),
                                    parameters.size() == 1 ? "" : "s",
                                    arguments.size()),
                    context.origin());
        }
        List<Expression> converted = IntStream.range(0, arguments.size())
                .mapToObj(i -> parameters.get(i) == Primitive.VOID
                        ? arguments.get(i)
                        : Coercion.implicit(arguments.get(i), parameters.get(i), context))
                .toList();
        return new UserCall(function, converted, context.origin());
    }

    public static Kernel kernel(UserCall call) {
        Invoker invoker = new Invoker(call.function(), call.origin());
        VectorBuilder results = VectorBuilder.unreserved(call.type());
        @Nullable Object[] values = new Object[call.arguments().size()];
        return (arguments, _, count, _) -> {
            List<IntFunction<@Nullable Object>> readers = IntStream.range(0, values.length)
                    .mapToObj(i -> ExternalValues.reader(
                            arguments[i], call.arguments().get(i).type(), count))
                    .toList();
            results.clear();
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < values.length; i++) {
                    values[i] = arguments[i].isNull(row) ? null : readers.get(i).apply(row);
                }
                results.appendValue(Values.fromExternal(invoker.call(values), call.type()));
            }
            return results.vector();
        };
    }
}
