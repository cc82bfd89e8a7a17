package dev.troupe.storage.scan;

import dev.troupe.columnar.memory.Reservation;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps byte arrays between scans, which would otherwise spend their time clearing new ones. Thread-safe. */
public final class BufferPool {
    private static final int SMALLEST = 1 << 13;

    private final long idleLimit;
    private final Map<Integer, ArrayDeque<byte[]>> idle = new HashMap<>();
    private long idleBytes;

    public BufferPool(long idleLimit) {
        this.idleLimit = idleLimit;
    }

    /** The pool as one user sees it: what it takes is reserved from {@code memory}. */
    public Buffers reservingFrom(Reservation memory) {
        return new Buffers(this, memory);
    }

    private synchronized byte @Nullable [] reuse(int length) {
        ArrayDeque<byte[]> arrays = idle.get(length);
        if (arrays == null || arrays.isEmpty()) {
            return null;
        }
        idleBytes -= length;
        return arrays.pop();
    }

    private synchronized void keep(byte[] array) {
        if (array.length > idleLimit / 4) {
            return;
        }
        if (idleBytes + array.length > idleLimit) {
            // Starting afresh keeps sizes that are no longer asked for from filling the pool for good.
            idle.clear();
            idleBytes = 0;
        }
        idle.computeIfAbsent(array.length, _ -> new ArrayDeque<>()).push(array);
        idleBytes += array.length;
    }

    /** Lends arrays, and counts them while they are out. */
    public record Buffers(BufferPool pool, Reservation memory) {
        /** The most that may be asked for. */
        public static final int LARGEST = 7 << 28;

        /** An array of at least {@code length} arbitrary bytes. Sizes come in four steps to each doubling. */
        public byte[] take(int length) {
            int step = Math.max(SMALLEST, Integer.highestOneBit(length) / 4);
            int rounded = Math.ceilDiv(length, step) * step;
            memory.grow(rounded);
            byte[] reused = pool.reuse(rounded);
            return reused != null ? reused : new byte[rounded];
        }

        public void give(byte[] array) {
            if (array.length > 0) {
                memory.shrink(array.length);
                pool.keep(array);
            }
        }
    }
}
