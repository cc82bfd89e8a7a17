package dev.troupe.optimizer.plan;

import java.util.List;

/** What the partitions at the top of a plan mean to whoever takes its rows. */
public final class ResultPartitions {
    private ResultPartitions() {}

    /** A client reads one stream, so for it the partitions that are sorted become one. */
    public static Plan merged(Plan plan) {
        return switch (plan) {
            case Sort sort when !sort.keys().isEmpty() -> Plans.reuse(sort, new Sort(sort.input(), sort.keys()));
            case Share share -> Plans.reuse(share, share.withInputs(List.of(share.producer(), merged(share.body()))));
            case Project _, Filter _, Limit _, Sort _ -> plan.mapInputs(ResultPartitions::merged);
            default -> plan;
        };
    }

    /** How many files each of so many tasks may write at a time. */
    public static int writers(Plan plan, int tasks) {
        return switch (plan) {
            case Sort(Plan _, List<SortKey> keys, Arrangement arrangement) ->
                keys.isEmpty() && arrangement.keys().isEmpty() ? Math.max(1, arrangement.most() / tasks) : 1;
            case Project _, Filter _, Limit _, Share _ -> writers(plan.inputs().getLast(), tasks);
            default -> Integer.MAX_VALUE;
        };
    }
}
