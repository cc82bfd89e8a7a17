package dev.troupe.optimizer.explain;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Names columns for people. Of several columns with one name, all but the first to be mentioned get a number. */
final class ColumnNames implements Function<ColumnRef, String> {
    private final Map<ColumnRef, String> names = new HashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    @Override
    public String apply(ColumnRef column) {
        return names.computeIfAbsent(column, _ -> {
            int use = uses.merge(column.name(), 1, Integer::sum);
            return use == 1 ? column.name() : column.name() + "#" + use;
        });
    }
}
