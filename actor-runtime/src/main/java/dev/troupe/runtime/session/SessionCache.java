package dev.troupe.runtime.session;

import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.recursion.CachedRows;
import dev.troupe.storage.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a session caches, each set in a {@link ScratchTable}. The column cache holds them as memory allows. Thread-safe.
 */
final class SessionCache {
    /** Rows are computed again before VACUUM could take their files for abandoned. */
    private static final Duration LIFETIME = Duration.ofDays(1);

    /** {@code state} is that of everything that the rows came from. */
    private record Kept(List<Object> state, Instant since, ScratchTable files, Table table) {}

    /** Its monitor lets one statement compute the rows while others wait. */
    private static final class Slot {
        final AtomicReference<@Nullable Kept> kept = new AtomicReference<>();
    }

    private final Map<Long, Slot> slots = new ConcurrentHashMap<>();

    /** Files that a running statement may still be reading. */
    private final Queue<ScratchTable> retired = new ConcurrentLinkedQueue<>();

    boolean has(long tag) {
        return slots.containsKey(tag);
    }

    boolean isEmpty() {
        return slots.isEmpty();
    }

    void add(long tag) {
        slots.putIfAbsent(tag, new Slot());
    }

    void remove(long tag) {
        Slot slot = slots.remove(tag);
        if (slot != null) {
            retire(slot.kept.getAndSet(null));
        }
    }

    void clear() {
        slots.keySet().forEach(this::remove);
    }

    /** Removes the files that are no longer cached, if no statement that started before now can be reading them. */
    void sweep(BooleanSupplier unread) {
        List<ScratchTable> tables = List.copyOf(retired);
        if (!tables.isEmpty() && unread.getAsBoolean()) {
            tables.stream().filter(retired::remove).forEach(ScratchTable::discard);
        }
    }

    /** The plan with a table in place of all {@link CachedRows}, which are computed if they are missing or out of date. */
    Plan resolve(Plan plan, CommandQueries queries) {
        if (plan instanceof Scan scan && scan.table() instanceof CachedRows rows) {
            Slot slot = slots.get(rows.tag());
            return slot == null
                    ? resolve(rows.query().plan(), queries)
                    : new Scan(table(slot, rows, queries), scan.output(), scan.ordinals());
        }
        return plan.mapInputs(input -> resolve(input, queries));
    }

    private Table table(Slot slot, CachedRows rows, CommandQueries queries) {
        List<Object> state = Stream.concat(
                        Stream.of(rows.schema(), queries.scope().zone()),
                        rows.sources().stream().map(SessionCache::stateOf))
                .toList();
        synchronized (slot) {
            Kept kept = slot.kept.get();
            if (kept == null
                    || !kept.state().equals(state)
                    || kept.since().plus(LIFETIME).isBefore(Instant.now())) {
                kept = compute(rows.query(), state, queries);
                retire(slot.kept.getAndSet(kept));
                if (!slot.equals(slots.get(rows.tag()))) {
                    retire(slot.kept.getAndSet(null));
                }
            }
            return kept.table();
        }
    }

    private static Object stateOf(Object source) {
        return source instanceof Table table
                ? table.version().<Object>map(version -> version).orElseGet(() -> table.splits(Map.of()))
                : source;
    }

    private static Kept compute(Query query, List<Object> state, CommandQueries queries) {
        Instant start = Instant.now();
        ScratchTable files = new ScratchTable("cached_rows", query.schema(), queries);
        return new Kept(state, start, files, files.add(query));
    }

    private void retire(@Nullable Kept kept) {
        if (kept != null) {
            retired.add(kept.files());
        }
    }
}
