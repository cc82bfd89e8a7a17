package dev.troupe.execution.window;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.execution.sort.SortedRows;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Frame;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.WindowCall;
import dev.troupe.optimizer.plan.WindowFunction;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a window stores of each row, what it calculates from that, and how its output follows from the two. The columns
 * here are its own, numbered in the order in which they are asked for.
 */
final class WindowLayout {
    /** What a summary may take for each row of a partition. */
    private static final int BYTES_PER_FOLD = 24;

    private final Map<Expression, ColumnRef> stored = new LinkedHashMap<>();
    private final Map<Object, ColumnRef> calculated = new LinkedHashMap<>();
    private final List<BiFunction<SortedRows, Surroundings, Calculator>> calculators = new ArrayList<>();
    private final Set<Surroundings.Fold> folds = new LinkedHashSet<>();
    private final List<Function<SortedRows, Frames.Edge>> boundedEdges = new ArrayList<>();
    private final List<ColumnRef> partitionBy;
    private final List<SortKey> orderBy;
    private final List<Expression> results;

    WindowLayout(Operator.Window window, List<ColumnRef> output) {
        partitionBy = window.partitionBy().stream().map(this::store).toList();
        orderBy = window.orderBy().stream()
                .map(key -> new SortKey(store(key.column()), key.ascending(), key.nullsFirst()))
                .toList();
        Map<ColumnRef, WindowFunction> functions =
                window.calls().stream().collect(Collectors.toMap(WindowCall::column, WindowCall::function));
        results = output.stream()
                .map(column ->
                        functions.containsKey(column) ? result(functions.get(column), column.type()) : store(column))
                .toList();
    }

    List<ColumnRef> partitionBy() {
        return partitionBy;
    }

    List<SortKey> orderBy() {
        return orderBy;
    }

    List<Expression> storedValues() {
        return List.copyOf(stored.keySet());
    }

    List<ColumnRef> storedColumns() {
        return List.copyOf(stored.values());
    }

    /** The stored columns, then one for each calculator. */
    List<ColumnRef> offered() {
        return Stream.concat(stored.values().stream(), calculated.values().stream())
                .toList();
    }

    /** The operator's output, in terms of what is {@link #offered}. */
    List<Expression> results() {
        return results;
    }

    /** The edges that calculators look for, other than those of a partition. */
    List<Frames.Edge> newBoundedEdges(SortedRows sorted) {
        return boundedEdges.stream().map(edge -> edge.apply(sorted)).toList();
    }

    List<Surroundings.Fold> unboundedFolds() {
        return folds.stream()
                .filter(fold -> fold.frame().start() == Frame.Simple.UNBOUNDED
                        || fold.frame().end() == Frame.Simple.UNBOUNDED)
                .toList();
    }

    /** What the calculators need for each row of a partition. */
    int workBytesPerRow() {
        return BYTES_PER_FOLD * folds.size();
    }

    List<Calculator> newCalculators(SortedRows sorted, Surroundings surroundings) {
        return calculators.stream()
                .map(calculator -> calculator.apply(sorted, surroundings))
                .toList();
    }

    private Expression result(WindowFunction function, DataType type) {
        return switch (function) {
            case WindowFunction.Rank rank -> {
                if (rank.numbering() == WindowFunction.Numbering.CUME_DIST) {
                    boundedEdges.add(edge(Frame.Simple.PEERS, true));
                }
                yield calculate(rank, type, (_, surroundings) -> surroundings.ranks(rank.numbering()));
            }
            case WindowFunction.Ntile ntile ->
                calculate(ntile, type, (_, surroundings) -> surroundings.ntiles(ntile.buckets()));
            case WindowFunction.Nth nth -> {
                int values = position(nth.value());
                int counted = nth.counted().equals(Literal.TRUE) ? -1 : position(where(nth.counted(), Literal.TRUE));
                Surroundings.Choice choice = new Surroundings.Choice(values, counted, nth.position(), nth.frame());
                Function<SortedRows, Frames> frames = frames(nth.frame());
                yield calculate(
                        nth,
                        type,
                        (sorted, surroundings) -> new NthValues(
                                surroundings.candidates(choice, sorted.rows().column(values)),
                                counted < 0
                                        ? null
                                        : sorted.rows().column(counted).nulls(),
                                nth.position(),
                                frames.apply(sorted)));
            }
            case WindowFunction.Aggregated(AggregateCall call, Frame frame) ->
                AggregateLibrary.result(
                        call,
                        AggregateLibrary.states(call).stream()
                                .map(state -> state(state, frame))
                                .toList());
        };
    }

    private ColumnRef state(State state, Frame frame) {
        Surroundings.Fold fold = new Surroundings.Fold(state, position(where(state.filter(), state.argument())), frame);
        folds.add(fold);
        Function<SortedRows, Frames> frames = frames(frame);
        return calculate(
                fold,
                state.type(),
                (sorted, surroundings) ->
                        new FrameStates(fold, sorted.rows().column(fold.column()), frames.apply(sorted), surroundings));
    }

    private Function<SortedRows, Frames> frames(Frame frame) {
        Function<SortedRows, Frames.Edge> start = edge(frame.start(), false);
        Function<SortedRows, Frames.Edge> end = edge(frame.end(), true);
        if (frame.start() != Frame.Simple.UNBOUNDED) {
            boundedEdges.add(start);
        }
        if (frame.end() != Frame.Simple.UNBOUNDED) {
            boundedEdges.add(end);
        }
        return sorted -> new Frames(start.apply(sorted), end.apply(sorted));
    }

    private Function<SortedRows, Frames.Edge> edge(Frame.Edge edge, boolean isEnd) {
        return switch (edge) {
            case Frame.Simple simple ->
                _ -> simple == Frame.Simple.PEERS ? Frames.peers(isEnd) : Frames.unbounded(isEnd);
            case Frame.Offset(long rows) -> _ -> Frames.offset(isEnd ? rows + 1 : rows);
            case Frame.Value(Expression key, Expression limit) -> {
                Function<SortedRows, Vector> keys = column(key);
                Function<SortedRows, Vector> limits = column(limit);
                yield sorted -> new RangeEdge(
                        sorted.order(), orderBy.getFirst(), keys.apply(sorted), limits.apply(sorted), isEnd);
            }
        };
    }

    /** The value where the condition is true, and elsewhere NULL, which every state passes over. */
    private static Expression where(Expression condition, Expression value) {
        return condition.equals(Literal.TRUE)
                ? value
                : new Case(List.of(new Case.When(condition, value)), Literal.nullOf(value.type()));
    }

    private Function<SortedRows, Vector> column(Expression value) {
        int position = position(value);
        return sorted -> sorted.rows().column(position);
    }

    private int position(Expression value) {
        ColumnRef column = store(value);
        return storedColumns().indexOf(column);
    }

    private ColumnRef store(Expression value) {
        return stored.computeIfAbsent(value, _ -> newColumn(value.type()));
    }

    private ColumnRef calculate(
            Object what, DataType type, BiFunction<SortedRows, Surroundings, Calculator> calculator) {
        return calculated.computeIfAbsent(what, _ -> {
            calculators.add(calculator);
            return newColumn(type);
        });
    }

    private ColumnRef newColumn(DataType type) {
        return new ColumnRef(stored.size() + calculated.size(), "window", type);
    }
}
