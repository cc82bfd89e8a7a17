package dev.troupe.execution.join;

import dev.troupe.columnar.hash.KeyEquality;
import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.filter.Tester;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The keys of a probe batch, and the tools with which one thread finds them in a {@link ChainIndex} that all share. */
final class Lookup {
    final Tester tester = new Tester();
    final KeyEquality equality = new KeyEquality();
    final Vector[] keys;
    LongVector codes = new LongVector(new long[0], null);
    int count;

    private final Scratch scratch = new Scratch();
    private final RowHasher hasher = new RowHasher();

    Lookup(int keyCount) {
        keys = new Vector[keyCount];
    }

    void set(int rows, IntFunction<Vector> key, KeyCoding coding) {
        count = rows;
        Arrays.setAll(keys, key);
        codes = coding.encode(keys, rows, scratch, hasher);
    }
}
