package dev.troupe.shuffle;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The outputs that one node holds, inside its memory budget. Thread-safe. */
final class BlockStore {
    private record Held(List<Feed> feeds, Reservation memory) {}

    private final MemoryBudget budget;
    private final long window;
    private final Map<OutputId, Held> outputs = new ConcurrentHashMap<>();

    BlockStore(MemoryBudget budget, long window) {
        this.budget = budget;
        this.window = window;
    }

    /** Makes the empty feeds of an output. */
    List<Feed> open(OutputId id, Layout layout) {
        Reservation memory = budget.open("output of a stage");
        List<Feed> feeds = layout.partitions().stream()
                .map(audience -> new Feed(layout.streaming(), audience.local(), window, memory))
                .toList();
        outputs.put(id, new Held(feeds, memory));
        return feeds;
    }

    @Nullable
    Feed find(FeedId id) {
        Held held = outputs.get(id.output());
        return held == null ? null : held.feeds().get(id.partition());
    }

    void free(OutputId id) {
        Held held = outputs.remove(id);
        if (held != null) {
            held.memory().close();
        }
    }

    static TroupeException missing(FeedId id) {
        return new TroupeException(
                ErrorCode.WORKER_UNAVAILABLE,
                "A worker no longer holds " + id.output().name() + ". Run the query again.");
    }
}
