package dev.troupe.udf;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What {@link UDF1} and its siblings have in common. */
public interface ScalarFunction extends Serializable {
    /** The number of arguments. */
    int arity();

    /** Calls the function with one value for each of its parameters. */
    @Nullable
    Object callWith(@Nullable Object[] arguments) throws Exception;
}
