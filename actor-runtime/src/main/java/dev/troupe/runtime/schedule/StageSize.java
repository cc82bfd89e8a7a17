package dev.troupe.runtime.schedule;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The {@link OutputSize}s of a complete stage, summed up so that a question about a partition need not visit every task. */
final class StageSize {
    /** What is known of a partition from the tasks that list it. */
    private static final class Listed {
        final BitSet tasks = new BitSet();
        long beyondUsual;
    }

    private final List<OutputSize> tasks;
    private final Map<Integer, Listed> listed = new HashMap<>();

    /** The tasks that may have rows in partitions that they do not list. */
    private final BitSet spread = new BitSet();

    private final long usual;

    StageSize(List<OutputSize> tasks) {
        this.tasks = tasks;
        usual = tasks.stream().mapToLong(OutputSize::usual).sum();
        for (int task = 0; task < tasks.size(); task++) {
            OutputSize size = tasks.get(task);
            spread.set(task, size.usual() > 0);
            for (Map.Entry<Integer, Long> entry : size.largest().entrySet()) {
                Listed partition = listed.computeIfAbsent(entry.getKey(), _ -> new Listed());
                partition.tasks.set(task);
                partition.beyondUsual += entry.getValue() - size.usual();
            }
        }
    }

    long rows() {
        return tasks.stream().mapToLong(OutputSize::rows).sum();
    }

    /** About how many rows all tasks have in a partition. */
    long rows(int partition) {
        Listed known = listed.get(partition);
        return usual + (known == null ? 0 : known.beyondUsual);
    }

    /** About how many rows one task has in a partition. */
    long rows(int task, int partition) {
        return tasks.get(task).rows(partition);
    }

    /** About how many rows a share has, which has been through {@link #withoutEmpty}. */
    long rows(Share share) {
        int count = share.tasks().cardinality();
        return count == 1
                ? rows(share.tasks().nextSetBit(0), share.partition())
                : rows(share.partition()) * count / writers(share.partition()).cardinality();
    }

    /** The same rows, from only the tasks that may have some. */
    Share withoutEmpty(Share share) {
        BitSet kept = writers(share.partition());
        kept.and(share.tasks());
        return new Share(share.partition(), kept);
    }

    /** The tasks that have any row. */
    BitSet filled() {
        BitSet filled = new BitSet();
        IntStream.range(0, tasks.size())
                .filter(task -> tasks.get(task).rows() > 0)
                .forEach(filled::set);
        return filled;
    }

    private BitSet writers(int partition) {
        BitSet writers = (BitSet) spread.clone();
        Listed known = listed.get(partition);
        if (known != null) {
            writers.or(known.tasks);
        }
        return writers;
    }
}
