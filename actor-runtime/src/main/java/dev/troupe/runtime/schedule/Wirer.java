package dev.troupe.runtime.schedule;

import dev.troupe.optimizer.physical.FilterRoute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Wires tasks that start together. It looks through each stage that they read only once, however many they are. */
final class Wirer {
    private final Course course;
    private final Placement placement;
    private final Map<Integer, Holders> holders = new HashMap<>();
    private final Map<Integer, StageSize> sizes = new HashMap<>();
    private final Map<Integer, Wiring.Feeds> filterParts = new HashMap<>();

    Wirer(Course course) {
        this.course = course;
        placement = course.placement();
    }

    /** All inputs of the task must be complete, and so must the stages that make its filters. */
    Wiring wire(TaskId task) {
        Map<Integer, Wiring.Input> inputs = new HashMap<>();
        placement.inputs(task.stage()).forEach(stage -> inputs.put(stage, input(stage, task)));
        Map<Integer, Wiring.Feeds> filters = new HashMap<>();
        for (FilterRoute filter : course.schedule().filters(task.stage())) {
            filters.put(filter.filterId(), filterParts.computeIfAbsent(filter.producer(), this::parts));
        }
        return new Wiring(inputs, filters, placement.layout(task));
    }

    private Wiring.Input input(int stage, TaskId reader) {
        StageSize size = size(stage);
        List<Share> shares = shares(stage, reader).stream()
                .map(size::withoutEmpty)
                .filter(share -> !share.tasks().isEmpty())
                .toList();
        return new Wiring.Input(
                new Wiring.Feeds(holders(stage), shares),
                placement.stage(stage).types(),
                shares.stream().mapToLong(size::rows).sum());
    }

    private List<Share> shares(int stage, TaskId reader) {
        List<Share> shares = new ArrayList<>(placement.shares(stage, reader));
        for (SplittableJoin join : placement.splittableJoins(reader.stage())) {
            SkewSplit split = course.split(join);
            if (join.probe() == stage) {
                shares = new ArrayList<>(split.probe(reader.index(), shares));
            } else if (join.builds().contains(stage)) {
                for (int partition : split.copies(reader.index())) {
                    shares.addAll(placement.shares(stage, new TaskId(reader.stage(), partition)));
                }
            }
        }
        return shares;
    }

    /** A task without rows adds nothing to a filter. If none has any, the part of one says that nothing passes. */
    private Wiring.Feeds parts(int producer) {
        BitSet makers = size(producer).filled();
        return new Wiring.Feeds(
                holders(producer), List.of(makers.isEmpty() ? Share.of(0, 0, 1) : new Share(0, makers)));
    }

    private Holders holders(int stage) {
        return holders.computeIfAbsent(stage, course::holders);
    }

    private StageSize size(int stage) {
        return sizes.computeIfAbsent(stage, course.schedule()::size);
    }
}
