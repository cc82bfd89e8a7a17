package dev.troupe.execution.join;

import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.filter.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the keys of each row into one number, its code. Equal keys get equal codes. */
sealed interface KeyCoding {
    /** The codes of the first {@code count} rows, with NULL for those that can match nothing. */
    LongVector encode(Vector[] keys, int count, Scratch out, RowHasher hasher);

    /** The cheapest coding that suits the keys of a build side. */
    static KeyCoding of(List<BuildSide.Key> keys) {
        KeyCoding hashed =
                new Hashed(keys.stream().map(BuildSide.Key::matchesNull).toList());
        List<Bounds> bounds = new ArrayList<>();
        double combinations = 1;
        for (BuildSide.Key key : keys) {
            if (key.bounds() == null || key.matchesNull()) {
                return hashed;
            }
            bounds.add(key.bounds());
            combinations *= (double) key.bounds().size();
        }
        return keys.size() == 1 ? new Plain() : combinations < 0x1p62 ? new Packed(bounds) : hashed;
    }

    /** A single number is its own code. */
    record Plain() implements KeyCoding {
        @Override
        public LongVector encode(Vector[] keys, int count, Scratch out, RowHasher hasher) {
            return (LongVector) keys[0];
        }
    }

    /** Several numbers are the digits of one, each counted from the least that the build side has. */
    record Packed(List<Bounds> bounds) implements KeyCoding {
        @Override
        public LongVector encode(Vector[] keys, int count, Scratch out, RowHasher hasher) {
            long[] codes = out.longs(count);
            Arrays.fill(codes, 0, count, 0);
            boolean[] nulls = null;
            for (int k = 0; k < keys.length; k++) {
                addDigits(((LongVector) keys[k]).values(), bounds.get(k), count, codes);
                nulls = either(nulls, keys[k].nulls(), count, out);
            }
            return new LongVector(codes, nulls);
        }

        /** A value out of bounds makes its row's code negative for good, which no build row's is. */
        private static void addDigits(long[] values, Bounds bounds, int count, long[] codes) {
            long min = bounds.min();
            long base = bounds.size();
            for (int i = 0; i < count; i++) {
                long digit = values[i] - min;
                codes[i] = (codes[i] * base + digit) | ((codes[i] | digit | (base - 1 - digit)) >> 63);
            }
        }
    }

    /** The code is a hash, so unlike with the others, unequal keys may share it. */
    record Hashed(List<Boolean> matchesNull) implements KeyCoding {
        @Override
        public LongVector encode(Vector[] keys, int count, Scratch out, RowHasher hasher) {
            boolean[] nulls = null;
            for (int k = 0; k < keys.length; k++) {
                nulls = matchesNull.get(k) ? nulls : either(nulls, keys[k].nulls(), count, out);
            }
            return new LongVector(hasher.hash(Arrays.asList(keys), count), nulls);
        }
    }

    private static boolean @Nullable [] either(
            boolean @Nullable [] first, boolean @Nullable [] second, int count, Scratch out) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        boolean[] result = out.nulls(count);
        for (int i = 0; i < count; i++) {
            result[i] = first[i] || second[i];
        }
        return result;
    }
}
