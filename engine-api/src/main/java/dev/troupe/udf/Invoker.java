package dev.troupe.udf;

import dev.troupe.ErrorCode;
import dev.troupe.JavaTypes;
import dev.troupe.JavaValues;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thread's way to call a {@link UserFunction}, with arguments and results as a {@link dev.troupe.Row} holds them. */
public final class Invoker {

    private final UserFunction function;
    private final Origin origin;
    private final ScalarFunction lambda;
    private final Class<?>[] parameters;
    private final StructField result;

    /** A class whose every instance is a result as it stands. */
    private final Class<?> plainResult;

    /** {@code origin} is where the user wrote the call. */
    public Invoker(UserFunction function, Origin origin) {
        this.function = function;
        this.origin = origin;
        lambda = function.code().open(ScalarFunction.class);
        parameters = Lambdas.parameterTypes(lambda).toArray(Class<?>[]::new);
        result = new StructField(function.name(), function.result());
        plainResult = Stream.<Class<?>>of(Boolean.class, Integer.class, Long.class, Double.class, String.class)
                .filter(type -> function.result().equals(JavaTypes.ofParameter(type)))
                .findFirst()
                .orElse(Void.class);
    }

    /** See {@link UserFunction#parameters}. */
    public static List<DataType> parameters(ScalarFunction lambda) {
        return Lambdas.parameterTypes(lambda).stream()
                .map(JavaTypes::ofParameter)
                .toList();
    }

    /** The result for one row. The arguments may be overwritten. */
    public @Nullable Object call(@Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (parameters[i] == Date.class && arguments[i] instanceof LocalDate date) {
                arguments[i] = Date.valueOf(date);
            } else if (parameters[i] == Timestamp.class && arguments[i] instanceof Instant instant) {
                arguments[i] = Timestamp.from(instant);
            }
        }
        try {
            Object value = run(arguments);
            return value == null || value.getClass() == plainResult ? value : JavaValues.checked(value, result);
        } catch (Exception | AssertionError | LinkageError e) {
            String cause = e instanceof TroupeException own ? own.problem() : e.toString();
            throw new TroupeException(
                    ErrorCode.FAILED_EXECUTE_UDF,
                    "The function `%s` failed for %s: %s"
                            .formatted(function.name(), Arrays.deepToString(arguments), cause),
                    origin,
                    e);
        }
    }

    private @Nullable Object run(@Nullable Object[] arguments) throws Exception {
        if (!function.driverOnly()) {
            return lambda.callWith(arguments);
        }
        synchronized (lambda) {
            return lambda.callWith(arguments);
        }
    }
}
