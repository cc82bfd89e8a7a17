package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;

/** Branch-free loops that copy the rows passing a test to {@code kept}, which may be {@code rows}, and count them. */
final class Selections {
    private Selections() {}

    /** Keeps the rows whose boolean is {@code value}, or with {@code inverted} all others, the NULL ones included. */
    static int where(Vector booleans, boolean value, boolean inverted, int[] rows, int count, int[] kept) {
        long[] flags = ((LongVector) booleans).values();
        boolean[] nulls = booleans.nulls();
        int flip = value ? 0 : 1;
        int invert = inverted ? 1 : 0;
        if (nulls == null) {
            return where(flags, flip ^ invert, rows, count, kept);
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            kept[found] = rows[i];
            found += (((int) flags[i] ^ flip) & (nulls[i] ? 0 : 1)) ^ invert;
        }
        return found;
    }

    static int whereTrue(Vector booleans, int[] rows, int count, int[] kept) {
        return where(booleans, true, false, rows, count, kept);
    }

    static int whereNull(boolean[] nulls, boolean wanted, int[] rows, int count, int[] kept) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            kept[found] = rows[i];
            found += nulls[i] == wanted ? 1 : 0;
        }
        return found;
    }

    private static int where(long[] flags, int flip, int[] rows, int count, int[] kept) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            kept[found] = rows[i];
            found += (int) flags[i] ^ flip;
        }
        return found;
    }
}
