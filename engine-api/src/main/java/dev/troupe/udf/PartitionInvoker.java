package dev.troupe.udf;

import dev.troupe.ErrorCode;
import dev.troupe.JavaValues;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.types.StructField;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One thread's way to call a {@link UserFunction} whose code is a {@link PartitionFunction}. */
public final class PartitionInvoker {
    private final UserFunction function;
    private final Origin origin;
    private final PartitionFunction code;
    private final StructField result;

    /** {@code origin} is where the user wrote the call. */
    public PartitionInvoker(UserFunction function, Origin origin) {
        this.function = function;
        this.origin = origin;
        code = function.code().open(PartitionFunction.class);
        result = new StructField(function.name(), function.result());
    }

    /** The results for one partition, as a {@link dev.troupe.Row} holds values. */
    public Iterator<@Nullable Object> call(Iterator<@Nullable Object[]> rows) {
        Iterator<?> results =
                guarded(() -> Objects.requireNonNull(code.callWith(rows), "It returned null, and no iterator."));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return guarded(results::hasNext);
            }

            @Override
            public @Nullable Object next() {
                return guarded(() ->
                                Optional.ofNullable(results.next()).map(value -> JavaValues.checked(value, result)))
                        .orElse(null);
            }
        };
    }

    private <T> T guarded(Callable<T> usersCode) {
        try {
            return usersCode.call();
        } catch (Exception | AssertionError | LinkageError e) {
            throw new TroupeException(
                    ErrorCode.FAILED_EXECUTE_UDF,
                    "The function `%s` failed: %s"
                            .formatted(function.name(), e instanceof TroupeException own ? own.problem() : e),
                    origin,
                    e);
        }
    }
}
