package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.plan.Window;
import dev.troupe.types.MapType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses to sort or match rows by a map: equal maps may list their entries in different orders. */
final class MapKeys {
    /** The name of the keys of GROUP BY whose maps were put in order, which makes them fit to match by. */
    static final String SORTED = "sorted_maps";

    private static final String SORT = "sort_maps";

    private MapKeys() {}

    static boolean holdsMap(Expression value) {
        return value.type().isNested() && value.type().contains(MapType.class::isInstance);
    }

    /** The value with the entries of its maps in order, so that equal maps are equal. */
    static Expression sorted(Expression value, Analysis analysis, Origin origin) {
        return holdsMap(value) ? analysis.call(SORT, List.of(value), origin) : value;
    }

    static void check(Plan plan) {
        plan.inputs().forEach(MapKeys::check);
        Stream<? extends Expression> keys = switch (plan) {
            case Sort sort -> sort.keys().stream().map(SortKey::column);
            case Window window ->
                Stream.concat(
                        window.partitionBy().stream(), window.orderBy().stream().map(SortKey::column));
            case Aggregate aggregate ->
                Stream.concat(
                        aggregate.keys().stream().filter(key -> !key.name().equals(SORTED)),
                        aggregate.aggregations().stream()
                                .map(Aggregation::call)
                                .filter(call -> Set.of("min", "max", "collect_set", "mode")
                                        .contains(call.function()))
                                .flatMap(call -> call.arguments().stream()));
            default -> Stream.empty();
        };
        keys.filter(MapKeys::holdsMap).findAny().ifPresent(key -> {
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "%s is %s, and maps cannot be sorted or told apart. Use sort_array(map_entries(...))."
                            .formatted(ExpressionText.of(key), key.type().sql()));
        });
    }
}
