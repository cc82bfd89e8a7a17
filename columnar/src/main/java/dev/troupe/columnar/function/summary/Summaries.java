package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.DoubleBuilder;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongBuilder;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.ArrayType;
import java.util.Objects;

/** What the summaries have in common: the parts of their calls, and numbers in either lane. */
final class Summaries {
    private Summaries() {}

    static Object constant(Call call, int index) {
        return Objects.requireNonNull(((Literal) call.arguments().get(index)).value());
    }

    /** A place for a few of the values that {@code call} is about. */
    static VectorBuilder newKeep(Call call) {
        return VectorBuilder.unreserved(((ArrayType) call.arguments().getFirst().type()).elementType());
    }

    static void replace(VectorBuilder keep, Vector values, int row) {
        keep.clear();
        keep.appendRow(values, row);
    }

    static double number(Vector values, int row) {
        return values instanceof DoubleVector reals
                ? reals.values()[row]
                : (double) ((LongVector) values).values()[row];
    }

    static void appendNumber(VectorBuilder target, double value) {
        if (target instanceof DoubleBuilder reals) {
            reals.appendDouble(value);
        } else {
            ((LongBuilder) target).appendLong((long) value);
        }
    }
}
