package dev.troupe.columnar.memory;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of one node. Whoever makes a large allocation reserves it here first. Thread-safe.
 *
 * <p>Whoever can spill also keeps within an {@linkplain Reservation#allowance allowance}: two thirds of what the others
 * leave. So there is always room for one more, memory is not held back for anyone who does not use it, and of several
 * that grow at once the largest is the first to spill.
 */
public final class MemoryBudget {
    /** A holder of memory that can give it back at any moment, such as a cache. */
    public interface Reclaimable {
        /** Releases about {@code bytes}, and returns how much that came to; 0 once nothing is left. */
        long reclaim(long bytes);
    }

    private record Cache(Reservation account, Reclaimable holder) {}

    /** One part in so many is in no allowance. It is for what cannot spill, and for the buffers of spilling. */
    private static final int HEADROOM_PARTS = 5;

    /** An allowance is at least one part in so many, below which spilling costs more memory than it saves. */
    private static final int LEAST_ALLOWANCE_PARTS = 64;

    private final long limit;
    private final long operatorLimit;
    private final SpillArea disk;
    private final AtomicLong pledged = new AtomicLong();
    private final AtomicLong reserved = new AtomicLong();
    private final List<Cache> caches = new CopyOnWriteArrayList<>();

    public MemoryBudget(long limit) {
        this(Settings.DEFAULTS.with(Setting.MEMORY_LIMIT.key(), Long.toString(limit)));
    }

    public MemoryBudget(Settings settings) {
        limit = settings.get(Setting.MEMORY_LIMIT);
        operatorLimit = settings.get(Setting.OPERATOR_LIMIT);
        disk = new SpillArea(Path.of(settings.get(Setting.SPILL_DIRECTORY)), settings.get(Setting.SPILL_LIMIT));
    }

    /** An empty account for {@code owner}, whom an out-of-memory error names. */
    public Reservation open(String owner) {
        return new Reservation(this, null, owner);
    }

    /** An account whose memory counts as free, since {@code holder} gives it back when it is needed. */
    public Reservation openCache(String owner, Reclaimable holder) {
        Reservation account = open(owner);
        caches.add(new Cache(account, holder));
        return account;
    }

    public SpillArea disk() {
        return disk;
    }

    public long limit() {
        return limit;
    }

    public long reserved() {
        return reserved.get();
    }

    /** For an account that holds or has pledged {@code own} bytes. */
    long allowance(long own) {
        long others = reserved.get() + pledged.get() - own;
        for (Cache cache : caches) {
            others -= cache.account().bytes();
        }
        long left = limit - limit / HEADROOM_PARTS - others;
        return Math.min(operatorLimit, Math.max(limit / LEAST_ALLOWANCE_PARTS, left / 3 * 2));
    }

    void pledge(long change) {
        pledged.addAndGet(change);
    }

    boolean tryTake(long bytes) {
        return reserved.getAndUpdate(now -> now + bytes <= limit ? now + bytes : now) + bytes <= limit;
    }

    void take(long bytes, String owner) {
        while (!tryTake(bytes)) {
            long missing = Math.max(1, reserved.get() + bytes - limit);
            if (caches.stream().noneMatch(cache -> cache.holder().reclaim(missing) > 0)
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
