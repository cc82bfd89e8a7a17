package dev.troupe.columnar.function.kernel;

import dev.troupe.columnar.expression.Call;
import java.util.IdentityHashMap;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;

/**
 * Numbers the copies of a call that run side by side, on any thread or node, as Spark numbers partitions. Functions
 * that count rows or draw seeded numbers use it, so that no two copies give the same values.
 */
public final class RowStreams {
    private static final ScopedValue<RowStreams> CURRENT = ScopedValue.newInstance();

    private final int task;
    private final int tasks;
    private final IdentityHashMap<Call, Integer> claimed = new IdentityHashMap<>();

    private RowStreams(int task, int tasks) {
        this.task = task;
        this.tasks = tasks;
    }

    /** The executor for all work of one task, which is number {@code task} of {@code tasks}. */
    public static Executor within(int task, int tasks, Executor executor) {
        ScopedValue.Carrier streams = ScopedValue.where(CURRENT, new RowStreams(task, tasks));
        return work -> executor.execute(() -> streams.run(work));
    }

    /** The number of one more copy of a call. It is claimed when first asked for, so that idle copies take none. */
    public static IntSupplier of(Call call) {
        int[] number = {-1};
        return () -> {
            if (number[0] < 0) {
                number[0] = CURRENT.isBound() ? CURRENT.get().claim(call) : 0;
            }
            return number[0];
        };
    }

    private synchronized int claim(Call call) {
        return task + tasks * (claimed.merge(call, 1, Integer::sum) - 1);
    }
}
