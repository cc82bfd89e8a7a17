package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;

/** Sorts the positions of one array's elements by merging, which keeps equal ones in order. It serves row after row. */
final class ElementSort {
    private final Scratch scratch = new Scratch();

    /** The positions from {@code start} on in the order of their values, valid until the next call. */
    int[] order(Vector values, int start, int length) {
        int[] from = scratch.starts(length);
        int[] to = scratch.ends(length);
        for (int i = 0; i < length; i++) {
            from[i] = start + i;
        }
        for (int run = 1; run < length; run *= 2) {
            for (int low = 0; low < length; low += 2 * run) {
                merge(values, from, low, Math.min(low + run, length), Math.min(low + 2 * run, length), to);
            }
            int[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    private static void merge(Vector values, int[] from, int low, int middle, int high, int[] to) {
        for (int at = low, left = low, right = middle; at < high; at++) {
            boolean takeLeft =
                    right == high || (left < middle && CellOrder.compare(values, from[left], values, from[right]) <= 0);
            to[at] = takeLeft ? from[left++] : from[right++];
        }
    }
}
