package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** Runs a {@link RowFunction}, which may signal overflow by the exceptions of {@code Math} and {@code java.time}. */
final class RowKernel implements Kernel {
    private final RowFunction function;
    private final Cursor cursor;

    RowKernel(Expression site, RowFunction function) {
        this.function = function;
        this.cursor = new Cursor(site);
    }

    @Override
    public Vector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        cursor.open(arguments, nulls, count, out);
        int from = 0;
        while (from < count) {
            try {
                Loops.of(function, count).each(function, cursor, nulls, from, count);
                from = count;
            } catch (ArithmeticException | DateTimeException _) {
                cursor.overflow();
                from = cursor.row + 1;
            }
        }
        return cursor.result();
    }
}
