package dev.troupe.execution.aggregate;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.aggregate.Gathering;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.pipeline.Transform;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What an aggregation keeps for each group, and how its result follows from that. A <i>group row</i> is the keys, then the states. */
final class Layout {
    private final List<ColumnRef> input;
    private final List<ColumnRef> keys;
    private final boolean partial;
    private final List<State> states = new ArrayList<>();
    /** A group row, with the states in their final types. */
    private final List<ColumnRef> finished;

    private final List<Expression> results;

    /** A group row, with the states in their partial types. */
    private final List<ColumnRef> groupRow;

    private final List<ColumnRef> groupKeys;

    /** Where in a group row the states are that follow the result's columns, if any do. */
    private final List<Integer> appended = new ArrayList<>();

    /** With {@code withStates}, the merged states follow the result's columns. None of them may then keep all values. */
    Layout(Operator.HashAggregate operator, List<ColumnRef> input, boolean withStates) {
        this.input = input;
        this.keys = operator.keys();
        this.partial = operator.phase() == Operator.Phase.PARTIAL;
        this.finished = new ArrayList<>();
        keys.forEach(key -> finished.add(new ColumnRef(finished.size(), key.name(), key.type())));
        this.results = new ArrayList<>(finished);
        Map<State, ColumnRef> columns = new HashMap<>();
        for (Operator.PhasedAggregation aggregation : operator.aggregations()) {
            List<ColumnRef> own = new ArrayList<>();
            for (State state : AggregateLibrary.states(aggregation.call())) {
                State kept = operator.phase() == Operator.Phase.FINAL
                        ? state.mergedFrom(aggregation.states().get(own.size()))
                        : state;
                own.add(kept.argument().isDeterministic() ? columns.computeIfAbsent(kept, this::keep) : keep(kept));
            }
            results.addAll(partial ? own : List.of(AggregateLibrary.result(aggregation.call(), own)));
            if (withStates) {
                own.forEach(state -> appended.add(finished.indexOf(state)));
            }
        }
        groupKeys = List.copyOf(finished.subList(0, keys.size()));
        groupRow = new ArrayList<>(groupKeys);
        states.forEach(state -> groupRow.add(new ColumnRef(groupRow.size(), "state", state.partialType())));
    }

    List<ColumnRef> groupRow() {
        return groupRow;
    }

    List<ColumnRef> groupKeys() {
        return groupKeys;
    }

    /** A group row, with the states in their final types. */
    List<ColumnRef> finished() {
        return finished;
    }

    /** The columns of the result, over {@link #finished}. */
    List<Expression> results() {
        return results;
    }

    /** Cuts group rows. */
    Transform newPortions() {
        return new Portions(groupRow, keys.size(), this::isGathered);
    }

    /** Cuts the rows that a partial aggregation returns. */
    Transform newPortionsOfResult() {
        return new Portions(
                results, keys.size(), column -> isGathered(finished.indexOf((ColumnRef) results.get(column))));
    }

    boolean gathers() {
        return IntStream.range(0, groupRow.size()).anyMatch(this::isGathered);
    }

    boolean isPartial() {
        return partial;
    }

    GroupTable newInputTable(Reservation memory) {
        return new GroupTable(input, keys, states, memory.child("aggregation"));
    }

    /** A table that takes group rows. */
    GroupTable newMergeTable(Reservation memory) {
        List<State> merged = IntStream.range(0, states.size())
                .mapToObj(i -> states.get(i).mergedFrom(groupRow.get(keys.size() + i)))
                .toList();
        return new GroupTable(groupRow, groupKeys, merged, memory.child("aggregation"));
    }

    /** Makes rows of the result from group rows, for one thread. */
    UnaryOperator<Batch> newFinisher() {
        Evaluator evaluator = new Evaluator(results, finished);
        ColumnView view = new ColumnView(IntStream.concat(
                        IntStream.range(0, results.size()), appended.stream().mapToInt(state -> results.size() + state))
                .toArray());
        return groups -> view.of(evaluator.evaluate(partial ? groups : finish(groups)), groups);
    }

    /** Turns complete group rows into {@link #finished} ones. */
    Batch finish(Batch groups) {
        List<Vector> values = IntStream.range(0, states.size())
                .mapToObj(i -> states.get(i).finish(groups.column(keys.size() + i), groups.size()))
                .toList();
        return new Batch() {
            @Override
            public int size() {
                return groups.size();
            }

            @Override
            public int width() {
                return groups.width();
            }

            @Override
            public Vector column(int index) {
                return index < keys.size() ? groups.column(index) : values.get(index - keys.size());
            }

            @Override
            public Vector gather(int index, int[] rows, int count, Scratch out) {
                return index < keys.size()
                        ? groups.gather(index, rows, count, out)
                        : Batch.super.gather(index, rows, count, out);
            }
        };
    }

    /** Whether a column of a group row has all of the group's values. */
    private boolean isGathered(int column) {
        return column >= keys.size() && states.get(column - keys.size()).reduction() instanceof Gathering;
    }

    private ColumnRef keep(State state) {
        states.add(state);
        finished.add(new ColumnRef(finished.size(), "state", partial ? state.partialType() : state.type()));
        return finished.getLast();
    }
}
