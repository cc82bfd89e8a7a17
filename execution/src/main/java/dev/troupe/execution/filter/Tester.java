package dev.troupe.execution.filter;

import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.execution.rows.Subset;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the rows whose values are {@link Members} of a set, for one thread. It first flags the rows in a loop where none waits
 * for the one before, and then lists them 64 at a time, which costs little where few pass.
 */
public final class Tester {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Multiplying a word of eight flags by this brings them together in its highest byte. */
    private static final long GATHER_BITS = 0x0102_0408_1020_4080L;

    private final RowHasher hasher = new RowHasher();
    private final Scratch scratch = new Scratch();

    /** Puts the rows that may be in the set into {@code rows}, ascending, and returns their number. NULL is in no set. */
    public int select(Members members, Vector values, int count, int[] rows) {
        byte[] flags = scratch.bytes(count + Long.SIZE);
        switch (members) {
            case Bounds bounds -> bounds.test(((LongVector) values).values(), count, flags);
            case Bitmap bitmap -> bitmap.test(((LongVector) values).values(), count, flags);
            case Bloom bloom -> bloom.test(hasher.hash(List.of(values), count), count, flags);
        }
        Arrays.fill(flags, count, count + Long.SIZE, (byte) 0);
        return Subset.dropNulls(values.nulls(), rows, list(flags, count, rows));
    }

    private static int list(byte[] flags, int count, int[] rows) {
        int listed = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            long bits = 0;
            for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
                bits |= (((long) WORDS.get(flags, first + i) * GATHER_BITS) >>> 56) << i;
            }
            if (bits == -1) {
                System.arraycopy(Vectors.identity(count), first, rows, listed, Long.SIZE);
                listed += Long.SIZE;
                continue;
            }
            for (; bits != 0; bits &= bits - 1) {
                rows[listed++] = first + Long.numberOfTrailingZeros(bits);
            }
        }
        return listed;
    }
}
