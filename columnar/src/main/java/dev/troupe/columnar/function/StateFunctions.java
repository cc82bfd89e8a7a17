package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.DOUBLE;

import dev.troupe.columnar.function.kernel.Packed;
import java.util.List;

/** Functions that no query can name. They join the arguments of an aggregate into the one value that a state takes. */
final class StateFunctions {
    private StateFunctions() {}

    static List<Definition> definitions() {
        return List.of(internal("pair_of_doubles(y, x)")
                .takes(DOUBLE)
                .returns(BINARY)
                .rows(row -> {
                    int at = row.extend(2 * Double.BYTES);
                    Packed.setDouble(row.buffer(), at, row.real(0));
                    Packed.setDouble(row.buffer(), at + Double.BYTES, row.real(1));
                    row.end();
                }));
    }
}
