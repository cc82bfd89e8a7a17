package dev.troupe.columnar.memory;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The memory of one node. Whoever makes a large allocation reserves it here first. Thread-safe. */
public final class MemoryBudget {
    /** A holder of memory that can give it back at any moment, such as a cache. */
    public interface Reclaimable {
        /** Releases about {@code bytes}, and returns how much that came to; 0 once nothing is left. */
        long reclaim(long bytes);
    }

    private final long limit;
    private final AtomicLong reserved = new AtomicLong();
    private final List<Reclaimable> reclaimables = new CopyOnWriteArrayList<>();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** An empty account for {@code owner}, whom an out-of-memory error names. */
    public Reservation open(String owner) {
        return new Reservation(this, null, owner);
    }

    public void register(Reclaimable holder) {
        reclaimables.add(holder);
    }

    public long limit() {
        return limit;
    }

    public long reserved() {
        return reserved.get();
    }

    boolean tryTake(long bytes) {
        return reserved.getAndUpdate(now -> now + bytes <= limit ? now + bytes : now) + bytes <= limit;
    }

    void take(long bytes, String owner) {
        while (!tryTake(bytes)) {
            long missing = Math.max(1, reserved.get() + bytes - limit);
            if (reclaimables.stream().noneMatch(holder -> holder.reclaim(missing) > 0)
                    && reserved.get() + bytes > limit) {
                throw new TroupeException(
                        ErrorCode.OUT_OF_MEMORY,
                        String.format(
                                Locale.ROOT,
                                "The %s needs %,d more bytes, but %,d of the node's %,d are in use. Raise %s, and the heap with it.",
                                owner,
                                bytes,
                                reserved.get(),
                                limit,
                                Setting.MEMORY_LIMIT.key()));
            }
        }
    }

    void give(long bytes) {
        reserved.addAndGet(-bytes);
    }
}
