package dev.troupe.columnar.function;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Optional;

/** Which types convert to which, by Spark's rules in ANSI mode. Its errors are {@code DATATYPE_MISMATCH}. */
public final class Coercion {
    private Coercion() {}

    /** The type to which branches of {@code CASE}, {@code UNION} or {@code VALUES} are brought, if they have one. */
    public static Optional<DataType> commonType(List<DataType> types) {
        throw new UnsupportedOperationException();
    }

    /** {@code CAST} or {@code TRY_CAST}; the value itself if it has the type already. */
    public static Expression cast(Expression value, DataType type, boolean lenient, CallContext context) {
        throw new UnsupportedOperationException();
    }

    /** The value as {@code type}, where SQL converts without being asked: for a condition, or a function's argument. */
    public static Expression implicit(Expression value, DataType type, CallContext context) {
        throw new UnsupportedOperationException();
    }

    /** Whether a cast between these types succeeds for every value. */
    public static boolean alwaysFits(DataType from, DataType to) {
        return from.equals(to);
    }
}
