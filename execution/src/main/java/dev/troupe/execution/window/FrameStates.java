package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.optimizer.plan.Frame;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes one state of an aggregate for each frame, in the cheapest way that the state and the segment's values allow. */
final class FrameStates implements Calculator {
    /** What is prepared of one segment, in order to answer for any frame in it. */
    interface Summary {
        /** The state, in its partial type, for each row's frame. */
        Vector of(Frames frames, Places places);
    }

    private final State state;
    private final Vector values;
    private final Frame frame;
    private final Frames frames;
    private final UnaryOperator<Summary> completion;
    private final Scratch out = new Scratch();
    private @Nullable Summary summary;

    FrameStates(Surroundings.Fold fold, Vector values, Frames frames, Surroundings surroundings) {
        state = fold.state();
        frame = fold.frame();
        completion = within -> surroundings.complete(fold, within);
        this.values = values;

        this.frames = frames;
    }

    @Override
    public void enter(Segment segment) {
        summary = PrefixSums.of(state, values, segment, out);
        if (summary == null && frame.start() == Frame.Simple.UNBOUNDED) {
            summary = RunningValues.of(state, values, segment, out);
        }
        if (summary == null) {
            summary = frame.equals(Frame.PARTITION)
                    ? new PartitionStates(state, values, segment, out)
                    : new StateTree(state, values, segment);
        }
        summary = completion.apply(summary);
    }

    @Override
    public Vector compute(Places places) {
        frames.find(places);
        return state.finish(Objects.requireNonNull(summary).of(frames, places), places.count());
    }
}
