package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.Accumulator;
import dev.troupe.columnar.aggregate.Groups;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;

/** Any state over whole partitions, each of which is a group. */
final class PartitionStates implements FrameStates.Summary {
    private final Vector states;
    private final Scratch picks = new Scratch();
    private final Scratch out;
    private int partition = -1;

    PartitionStates(State state, Vector values, Segment segment, Scratch out) {
        this.out = out;
        Accumulator accumulator = state.newAccumulator(segment.context().memory());
        Groups groups = new Groups();
        Scratch listed = new Scratch();
        int last = -1;
        for (int from = segment.from();
                from < segment.to();
                from += segment.context().batchRows()) {
            int count = Math.min(segment.context().batchRows(), segment.to() - from);
            int[] ids = picks.ids(count);
            for (int i = 0; i < count; i++) {
                last += segment.sorted().startsPartition(from + i) ? 1 : 0;
                ids[i] = last;
            }
            accumulator.add(
                    groups.set(ids, count, last + 1),
                    Vectors.gather(values, segment.rows(from, count, listed), count, out));
        }
        states = accumulator.values(last + 1);
    }

    @Override
    public Vector of(Frames frames, Places places) {
        int[] ids = picks.ids(places.count());
        for (int i = 0; i < places.count(); i++) {
            partition += partition < 0 || places.partitionStarts[i] == places.first() + i ? 1 : 0;
            ids[i] = partition;
        }
        return Vectors.gather(states, ids, places.count(), out);
    }
}
