package dev.troupe.columnar.text;

import dev.troupe.Origin;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.function.cast.CastKernels;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;

/** Spells the values of a flat type so that a {@link TextColumn} of the same style reads them back. It belongs to one thread. */
public final class ColumnPrinter {
    private final DataType type;
    private final Kernel kernel;
    private final Scratch printed = new Scratch();
    private final Scratch flat = new Scratch();

    public ColumnPrinter(DataType type, TextStyle style) {
        this.type = type;
        Cast cast = new Cast(new ColumnRef(0, "value", type), Primitive.STRING, false, style.zone(), Origin.UNKNOWN);
        if (style.prints(type)) {
            kernel = Kernel.rows(cast, style.newPrinter(type));
        } else {
            kernel = CastKernels.of(cast);
        }
    }

    /** Valid until the next call. */
    public BytesVector print(Vector values, int count) {
        return Vectors.flat(
                Lane.of(type) == Lane.BYTES
                        ? values
                        : kernel.apply(new Vector[] {values}, values.nulls(), count, printed),
                count,
                flat);
    }
}
