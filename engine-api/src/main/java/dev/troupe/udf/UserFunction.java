package dev.troupe.udf;

import dev.troupe.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's function, as plans hold it.
 *
 * @param parameters the type that each argument is converted to, or {@code VOID} where any type will do
 * @param driverOnly it runs on the driver's node alone, one call at a time
 * @param buffer for an aggregate, whose code is a {@link Folder}, the type of what it keeps for a group; otherwise null
 */
public record UserFunction(
        String name,
        Closure code,
        List<DataType> parameters,
        DataType result,
        boolean deterministic,
        boolean driverOnly,
        @Nullable DataType buffer) {
    /** A scalar function. */
    public UserFunction(
            String name,
            Closure code,
            List<DataType> parameters,
            DataType result,
            boolean deterministic,
            boolean driverOnly) {
        this(name, code, parameters, result, deterministic, driverOnly, null);
    }
}
