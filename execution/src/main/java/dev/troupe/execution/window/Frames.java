package dev.troupe.execution.window;

import dev.troupe.columnar.vector.Scratch;

/** Finds the frames of a batch's rows, as positions from a start up to an end. An empty frame ends where it starts. */
final class Frames {
    /** Finds one edge for each row, within its partition. */
    interface Edge {
        /** The positions, in an array that is {@code out} or one of those of {@code places}. */
        int[] find(Places places, int[] out);
    }

    private final Edge start;
    private final Edge end;
    private final Scratch scratch = new Scratch();
    private int[] starts = {};
    private int[] ends = {};

    Frames(Edge start, Edge end) {
        this.start = start;
        this.end = end;
    }

    static Edge unbounded(boolean isEnd) {
        return (places, _) -> isEnd ? places.partitionEnds : places.partitionStarts;
    }

    static Edge peers(boolean isEnd) {
        return (places, _) -> isEnd ? places.peerEnds : places.peerStarts;
    }

    static Edge offset(long rows) {
        return (places, out) -> {
            for (int i = 0; i < places.count(); i++) {
                out[i] = Math.clamp(places.first() + i + rows, places.partitionStarts[i], places.partitionEnds[i]);
            }
            return out;
        };
    }

    void find(Places places) {
        starts = start.find(places, scratch.starts(places.count()));
        ends = scratch.ends(places.count());
        int[] found = end.find(places, ends);
        for (int i = 0; i < places.count(); i++) {
            ends[i] = Math.max(starts[i], found[i]);
        }
    }

    int[] starts() {
        return starts;
    }

    int[] ends() {
        return ends;
    }
}
