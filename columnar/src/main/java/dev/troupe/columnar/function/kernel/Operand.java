package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.columnar.vector.WideVector;
import dev.troupe.types.DataType;
import org.jspecify.annotations.Nullable;

/** One argument of a {@link Cursor}: the arrays of its vector, and the objects that it lends out for a row. */
final class Operand {
    final DataType type;
    final Text text = new Text();
    final Int128 number = new Int128();
    Vector vector = new LongVector(new long[0], null);
    long[] longs = {};
    long @Nullable [] highs;
    double[] doubles = {};
    int[] starts = {};
    int[] ends = {};
    private final Scratch flattened = new Scratch();

    Operand(DataType type) {
        this.type = type;
    }

    void open(Vector source, int count) {
        vector = source;
        highs = null;
        switch (source) {
            case LongVector narrow -> longs = narrow.values();
            case WideVector wide -> {
                longs = wide.lows();
                highs = wide.highs();
            }
            case DoubleVector reals -> doubles = reals.values();
            case BytesVector _, DictionaryVector _ -> {
                BytesVector flat = Vectors.flat(source, count, flattened);
                text.data = flat.data();
                starts = flat.starts();
                ends = flat.ends();
            }
            case ArrayVector arrays -> {
                starts = arrays.starts();
                ends = arrays.ends();
            }
            case StructVector _ -> {}
        }
    }
}
