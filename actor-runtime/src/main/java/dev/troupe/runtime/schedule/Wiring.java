package dev.troupe.runtime.schedule;

import dev.troupe.shuffle.Layout;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Map;

/**
 * Where a task finds what it reads, and how it keeps what it writes. This describes feeds instead of listing them, so
 * it grows by only a bit for each task that is read.
 *
 * @param inputs by the id of the stage that is read
 * @param filters by id, the parts of the dynamic filters from other stages
 */
public record Wiring(Map<Integer, Input> inputs, Map<Integer, Feeds> filters, Layout layout) {
    /** Some of what the tasks of one stage hold. */
    public record Feeds(Holders holders, List<Share> shares) {}

    /** A task's part of another stage's output, which has about so many {@code rows}. */
    public record Input(Feeds feeds, List<DataType> types, long rows) {}
}
