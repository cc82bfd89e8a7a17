package dev.troupe.execution.pipeline;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import java.util.function.Function;

/**
 * What an operator has to work with.
 *
 * @param batchRows the most rows in a batch that it makes
 */
public record Context(int batchRows, int threads, Reservation memory) {
    /** Below this many rows, waking another thread costs about as much as it saves. */
    private static final int PARALLEL_ROWS = 1 << 15;

    /** Runs {@code body} with an account of its own, which is closed when it ends. */
    public Job scoped(String owner, Function<Context, Job> body) {
        return Job.using(memory.child(owner), account -> body.apply(new Context(batchRows, threads, account)));
    }

    /** The same with an account of its own below this one. */
    public Context child() {
        return new Context(batchRows, threads, memory.child());
    }

    /** The same with one thread. */
    public Context serial() {
        return new Context(batchRows, 1, memory);
    }

    /** A pipeline: sends all rows of {@code source} along {@code route}, and closes the source. */
    public Job pump(BatchSource source, Route route) {
        return Job.using(source, _ -> {
            int pumps = route.isSerial() ? 1 : Math.clamp(source.usefulReaders(), 1, threads);
            return new Job.Parallel(pumps, pumps, _ -> new Pump(source.newReader(), route));
        });
    }

    /** How many threads to spend on a few nanoseconds of work for each of {@code rows}. */
    public int threadsFor(long rows) {
        return Math.clamp(rows / PARALLEL_ROWS, 1, threads);
    }

    public int[] newInts(int length) {
        memory.grow((long) length * Integer.BYTES);
        return new int[length];
    }

    public long[] newLongs(int length) {
        memory.grow((long) length * Long.BYTES);
        return new long[length];
    }

    public boolean[] newFlags(int length) {
        memory.grow(length);
        return new boolean[length];
    }
}
