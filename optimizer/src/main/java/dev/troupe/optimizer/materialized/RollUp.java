package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.aggregate.AggregateLibrary;
import dev.troupe.columnar.aggregate.Reducer;
import dev.troupe.columnar.aggregate.Reduction;
import dev.troupe.columnar.aggregate.State;
import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.types.Primitive;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Computes an aggregation from the groups of a view, which are the same or finer. */
final class RollUp {
    private static final Map<Reducer, String> MERGERS =
            Map.of(Reduction.SUM, "sum", Reduction.COUNT, "sum", Reduction.MIN, "min", Reduction.MAX, "max");

    private final Match match;
    private final Ids ids;
    private final List<Expression> viewKeys;

    /** Whether each row of the view is one group of the query. */
    private final boolean sameGroups;

    private final List<Aggregation> merges = new ArrayList<>();

    private RollUp(Match match, Ids ids, boolean sameGroups) {
        this.match = match;
        this.ids = ids;
        this.sameGroups = sameGroups;
        viewKeys = Objects.requireNonNull(match.shape().keys());
    }

    static Optional<Plan> of(Aggregate aggregate, Match match, Ids ids) {
        List<Expression> viewKeys = Objects.requireNonNull(match.shape().keys());
        List<Expression> keys =
                aggregate.keys().stream().map(match.block()::expand).toList();
        // With no keys a view has a row even for no input, and a query has one even if no row passes.
        if (viewKeys.isEmpty() && !(keys.isEmpty() && match.others().isEmpty())) {
            return Optional.empty();
        }
        UnaryOperator<Expression> canonical = match.premises()::canonical;
        boolean sameGroups = match.others().isEmpty()
                && (!keys.isEmpty() || match.compensation().isEmpty())
                && keys.stream()
                        .map(canonical)
                        .toList()
                        .containsAll(viewKeys.stream().map(canonical).toList());
        return match.rows()
                .flatMap(rows -> match.expressAll(keys).flatMap(values -> {
                    Plan keyed = Project.extend(rows, Assignment.zip(aggregate.keys(), values));
                    return new RollUp(match, ids, sameGroups)
                            .over(keyed, aggregate)
                            .or(() -> new RollUp(match, ids, false).over(keyed, aggregate));
                }));
    }

    private Optional<Plan> over(Plan keyed, Aggregate aggregate) {
        List<Assignment> results = new ArrayList<>(
                aggregate.keys().stream().map(Assignment::identity).toList());
        for (Aggregation each : aggregate.aggregations()) {
            AggregateCall call = each.call().mapExpressions(match.block()::expand);
            Optional<Expression> value = stored(call).or(() -> fromStates(call)).or(() -> fromKeys(call));
            if (value.isEmpty()) {
                return Optional.empty();
            }
            results.add(new Assignment(each.column(), value.get()));
        }
        return Optional.of(new Project(sameGroups ? keyed : new Aggregate(keyed, aggregate.keys(), merges), results));
    }

    /** Any aggregate can be read as it is stored, if the groups are the same. */
    private Optional<Expression> stored(AggregateCall call) {
        return sameGroups
                ? column(own -> canonical(own).equals(canonical(call))).map(Expression.class::cast)
                : Optional.empty();
    }

    /** As an average comes from a sum and a count. */
    private Optional<Expression> fromStates(AggregateCall call) {
        if (call.distinct()) {
            return Optional.empty();
        }
        List<Expression> values = new ArrayList<>();
        for (State state : AggregateLibrary.states(canonical(call))) {
            Optional<ColumnRef> column = MERGERS.containsKey(state.reduction())
                    ? column(own -> holds(canonical(own), state))
                    : Optional.empty();
            if (column.isEmpty()) {
                return Optional.empty();
            }
            values.add(merged(column.get(), state));
        }
        return Optional.of(AggregateLibrary.result(call, values));
    }

    /** An aggregate that ignores duplicates gives the same for the view's rows as for those that they stand for. */
    private Optional<Expression> fromKeys(AggregateCall call) {
        boolean ignoresDuplicates = call.distinct()
                || AggregateLibrary.states(call).stream()
                        .allMatch(state -> state.reduction() == Reduction.MIN || state.reduction() == Reduction.MAX);
        if (sameGroups
                || viewKeys.isEmpty()
                || !ignoresDuplicates
                || match.expressAll(call.expressions()).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(add(call.mapExpressions(expression ->
                match.expressAll(List.of(expression)).orElseThrow().getFirst())));
    }

    private Expression merged(ColumnRef partial, State state) {
        CallContext context = new CallContext(state.origin(), ZoneOffset.UTC, Instant.EPOCH);
        Expression value = sameGroups
                ? partial
                : add(AggregateLibrary.bind(
                        Objects.requireNonNull(MERGERS.get(state.reduction())),
                        List.of(partial),
                        false,
                        Literal.TRUE,
                        context));
        return state.reduction() == Reduction.COUNT
                ? new Coalesce(List.of(value, new Literal(0L, Primitive.BIGINT)))
                : Coercion.cast(value, state.type(), false, context);
    }

    private ColumnRef add(AggregateCall call) {
        merges.add(new Aggregation(ids.column(call.function(), call.type()), call));
        return merges.getLast().column();
    }

    /** Whether the value of {@code call} is the state itself. */
    private boolean holds(AggregateCall call, State wanted) {
        List<State> states = call.distinct() ? List.of() : AggregateLibrary.states(call);
        if (states.size() != 1) {
            return false;
        }
        State state = states.getFirst();
        ColumnRef value = ids.column("state", state.type());
        return state.reduction().equals(wanted.reduction())
                && state.argument().equals(wanted.argument())
                && state.filter().equals(wanted.filter())
                && AggregateLibrary.result(call, List.of(value)).equals(value);
    }

    private Optional<ColumnRef> column(Predicate<AggregateCall> test) {
        return match.shape().aggregates().entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .map(entry -> match.stored().output().get(entry.getKey()))
                .findFirst();
    }

    private AggregateCall canonical(AggregateCall call) {
        return call.mapExpressions(match.premises()::canonical);
    }
}
