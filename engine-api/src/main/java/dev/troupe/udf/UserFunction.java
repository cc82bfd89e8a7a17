package dev.troupe.udf;

import dev.troupe.types.DataType;
import java.util.List;

/**
 * A user's scalar function, as plans hold it.
 *
 * @param parameters the type that each argument is converted to, or {@code VOID} where any type will do
 * @param driverOnly it runs on the driver's node alone, one call at a time
 */
public record UserFunction(
        String name,
        Closure code,
        List<DataType> parameters,
        DataType result,
        boolean deterministic,
        boolean driverOnly) {}
