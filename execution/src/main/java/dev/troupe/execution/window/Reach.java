package dev.troupe.execution.window;

import dev.troupe.optimizer.plan.Frame;

/**
 * Which rows around the current one must be at hand. An unbounded edge asks for none, since its rows can be summed up.
 *
 * @param before and {@code after}, in rows
 */
record Reach(long before, long after, boolean earlierPeers, boolean laterPeers) {
    static final Reach NONE = new Reach(0, 0, false, false);
    static final Reach LATER_PEERS = new Reach(0, 0, false, true);

    static Reach of(Frame.Edge edge, boolean isEnd) {
        return switch (edge) {
            case Frame.Simple simple -> simple == Frame.Simple.UNBOUNDED ? NONE : new Reach(0, 0, !isEnd, isEnd);
            case Frame.Offset(long rows) ->
                new Reach(
                        Math.clamp(-rows, 0, Integer.MAX_VALUE), Math.clamp(rows, 0, Integer.MAX_VALUE), false, false);
            case Frame.Value _ -> new Reach(Integer.MAX_VALUE, Integer.MAX_VALUE, false, false);
        };
    }

    Reach and(Reach other) {
        return new Reach(
                Math.max(before, other.before),
                Math.max(after, other.after),
                earlierPeers || other.earlierPeers,
                laterPeers || other.laterPeers);
    }
}
