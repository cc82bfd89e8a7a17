package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.plan.Arrangement;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Hint;
import dev.troupe.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Analyzes what deals rows into partitions, and sorts those: clauses, DataFrame calls and hints alike. */
final class Arrangements {
    private static final Set<String> HINTS = Set.of("COALESCE", "REPARTITION", "REBALANCE");

    private Arrangements() {}

    static Analyzed mapPartitions(Relation.MapPartitions map, Analyzed input, Analysis analysis) {
        List<ColumnRef> columns = input.scope().columns();
        int width = columns.size() - 2;
        UserCall call = new UserCall(map.function(), List.copyOf(columns.subList(0, width)), map.origin());
        ColumnRef result = analysis.columnFor(call, "value");
        return new Analyzed(
                new MapPartitions(input.plan(), columns.get(width), columns.getLast(), call, result),
                new Scope(List.of(new Field(result.name(), result))));
    }

    static Analyzed repartition(Relation.Repartition repartition, Analyzed input, Environment environment) {
        if (repartition.most() < 1) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "The number of partitions must be 1 or more.",
                    repartition.origin());
        }
        // Keys may name what sort keys may. A constant, which there would be a position, tells no rows apart.
        List<Expr.SortKey> keys = repartition.keys().stream()
                .filter(key -> !(key instanceof Expr.Literal))
                .map(key -> new Expr.SortKey(key, true, true))
                .toList();
        if (keys.isEmpty()) {
            Arrangement arrangement = repartition.keys().isEmpty()
                    ? new Arrangement(repartition.rebalances(), List.of(), repartition.most())
                    : Arrangement.ONE;
            return input.withPlan(new Sort(input.plan(), List.of(), arrangement));
        }
        Sort bound = (Sort)
                Clauses.sort(new Relation.Sort(repartition.input(), keys, repartition.origin()), input, environment)
                        .plan();
        List<ColumnRef> columns = bound.keys().stream().map(SortKey::column).toList();
        return input.withPlan(new Sort(bound.input(), List.of(), new Arrangement(false, columns, repartition.most())));
    }

    static Analyzed sortWithin(Relation.Sort sort, Analyzed input, Environment environment) {
        Analyzed sorted = Clauses.sort(sort, input, environment);
        return !sort.keys().isEmpty() && sorted.plan() instanceof Sort all
                ? sorted.withPlan(new Sort(all.input(), all.keys(), Arrangement.KEPT))
                : sorted;
    }

    /** What a hint asks for, if it is one about partitions. */
    static Optional<Relation.Repartition> of(Hint hint, Relation input) {
        String name = hint.name().toUpperCase(Locale.ROOT);
        if (!HINTS.contains(name)) {
            return Optional.empty();
        }
        boolean coalesces = name.equals("COALESCE");
        List<Hint.Argument> arguments = hint.arguments();
        boolean counted = !arguments.isEmpty() && arguments.getFirst() instanceof Hint.Count;
        List<Expr> keys = new ArrayList<>();
        for (Hint.Argument argument : arguments.subList(counted ? 1 : 0, arguments.size())) {
            switch (argument) {
                case Hint.Name(List<String> parts) when !coalesces -> keys.add(new Expr.Name(parts, hint.origin()));
                case Hint.Count _, Hint.Name _, Hint.Nested _ ->
                    throw new TroupeException(
                            ErrorCode.INVALID_PARAMETER_VALUE,
                            "%s takes a number of partitions%s."
                                    .formatted(name, coalesces ? "" : ", columns, or both in that order"),
                            hint.origin());
            }
        }
        int most = counted
                ? Math.clamp(((Hint.Count) arguments.getFirst()).value(), 0, Integer.MAX_VALUE)
                : Integer.MAX_VALUE;
        return Optional.of(new Relation.Repartition(input, !coalesces, keys, most, hint.origin()));
    }
}
