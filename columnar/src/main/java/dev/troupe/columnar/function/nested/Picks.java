package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of a function whose result is made of elements of its arguments. For each row the function names the
 * elements, and they are copied in bulk, whatever their type.
 */
final class Picks implements Kernel {
    private static final int PENDING = 1 << 10;

    /** Says what one row's array holds, or makes the row NULL. */
    interface Choice {
        void pick(Cursor row, Picks result);
    }

    private final Kernel rows;
    private final VectorBuilder elements;
    private final int[] pending = new int[PENDING];
    private @Nullable Vector source;
    private int pendingCount;
    private int total;
    private int[] starts = {};
    private int[] ends = {};

    Picks(Call call, Choice choice) {
        this(call, Lane.elementOf(call.type()), choice);
    }

    /** For a result whose elements are not yet of the call's own type. */
    Picks(Call call, DataType element, Choice choice) {
        elements = VectorBuilder.unreserved(element);
        rows = Kernel.rows(positions(call), row -> {
            starts[row.index()] = total;
            choice.pick(row, this);
            ends[row.index()] = total;
        });
    }

    /** The kernel of a function that gives one value out of {@code values}: {@code position} sets which, or sets NULL. */
    static Kernel one(Call call, Function<Vector[], Vector> values, RowFunction position) {
        Kernel positions = Kernel.rows(positions(call), position);
        Scratch own = new Scratch();
        return (arguments, nulls, count, out) -> {
            LongVector found = (LongVector) positions.apply(arguments, nulls, count, own);
            int[] picked = own.ids(count);
            for (int i = 0; i < count; i++) {
                picked[i] = found.isNull(i) ? -1 : (int) found.values()[i];
            }
            return Vectors.gatherOrNull(values.apply(arguments), call.type(), picked, count, out);
        };
    }

    /** The same call with a number for its result, so that its errors read as the call's. */
    private static Call positions(Call call) {
        return new Call(call.function(), call.arguments(), Primitive.BIGINT, call.traits(), call.origin());
    }

    @SuppressWarnings("ReferenceEquality") // Positions are kept for as long as they are in the very same vector.
    void add(Vector from, int position) {
        if (from != source || pendingCount == PENDING) {
            flush();
            source = from;
        }
        pending[pendingCount++] = position;
        total++;
    }

    void addRange(Vector from, int start, int end) {
        for (int i = start; i < end; i++) {
            add(from, i);
        }
    }

    void addAll(ArrayVector arrays, int row) {
        addRange(arrays.elements(), arrays.starts()[row], arrays.ends()[row]);
    }

    void addNull() {
        fresh().appendNull();
    }

    /** Where the caller appends one element that no argument holds. */
    VectorBuilder fresh() {
        flush();
        total++;
        return elements;
    }

    /** Refuses so many more elements at once, if they would be too many. */
    void expect(long more) {
        Elements.checkedCount(Math.min(more, Integer.MAX_VALUE) + total);
    }

    @Override
    public ArrayVector apply(Vector[] arguments, boolean @Nullable [] nulls, int count, Scratch out) {
        elements.clear();
        pendingCount = 0;
        total = 0;
        starts = out.starts(count);
        ends = out.ends(count);
        Arrays.fill(starts, 0, count, 0);
        Arrays.fill(ends, 0, count, 0);
        boolean[] flags = rows.apply(arguments, nulls, count, out.child(0)).nulls();
        flush();
        return new ArrayVector(elements.vector(), starts, ends, flags);
    }

    private void flush() {
        expect(0);
        if (source != null && pendingCount > 0) {
            elements.append(source, pending, pendingCount);
            pendingCount = 0;
        }
    }
}
