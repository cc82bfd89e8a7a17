package dev.troupe.optimizer.materialized;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanText;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.RangeTable;
import dev.troupe.storage.table.Table;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A view whose stored rows are those that its definition gives now.
 *
 * @param stored has a column for each output of {@code definition}, of the same name but perhaps in another place
 */
public record MaterializedView(Query definition, Table stored) {
    /** The definition with its columns in the order in which they are stored, where partition columns come last. */
    Query asStored() {
        List<String> names = definition.schema().names();
        List<ColumnRef> output = stored.schema().names().stream()
                .map(name -> definition.output().get(names.indexOf(name)))
                .toList();
        return new Query(definition.plan(), output, stored.schema(), definition.ids());
    }

    /** The catalog's tables that a query reads. */
    public static List<Table> baseTables(Query query) {
        return operators(query)
                .flatMap(plan -> plan instanceof Scan scan ? Stream.of(scan.table()) : Stream.empty())
                .distinct()
                .toList();
    }

    /**
     * Two analyses of one text give the same rows if this is equal. It covers the versions of the tables, and whatever else
     * analysis has put into the plan: other views, the time zone, the current date. Empty if the rows may differ even so.
     */
    public static Optional<String> fingerprint(Query definition) {
        StringBuilder text = new StringBuilder(PlanText.of(definition.plan())).append(definition.output());
        for (Plan plan : operators(definition).toList()) {
            // Other code may be registered under the name of a user's function.
            if (!Plans.isDeterministic(plan)
                    || Plans.expressions(plan).stream().anyMatch(each -> UserCall.isIn(each, _ -> true))) {
                return Optional.empty();
            }
            text.append(Plans.expressions(plan));
            if (plan instanceof Scan(Table table, var _, var _) && !(table instanceof RangeTable)) {
                if (table.version().isEmpty()) {
                    return Optional.empty();
                }
                text.append(table.version().orElseThrow());
            }
        }
        return Optional.of(UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8))
                .toString());
    }

    private static Stream<Plan> operators(Query query) {
        List<Plan> all = new ArrayList<>(List.of(query.plan()));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).inputs());
        }
        return all.stream();
    }
}
