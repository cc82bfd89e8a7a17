package dev.troupe.optimizer.recursion;

import dev.troupe.Row;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a recursion so far. They are constants of the plan while they fit in memory, and all further levels are in files. */
final class Levels {
    private final Recursion recursion;
    private final RowKeeper keeper;
    private final Collection<List<Expression>> held;
    private List<List<Expression>> lastHeld = List.of();
    private @Nullable Stored stored;

    private record Stored(RowKeeper.Store store, Table last) {}

    Levels(Recursion recursion, RowKeeper keeper) {
        this.recursion = recursion;
        this.keeper = keeper;
        held = recursion.distinct() ? new LinkedHashSet<>() : new ArrayList<>();
    }

    long size() {
        return stored == null ? held.size() : stored.store().all().rowCount();
    }

    Plan all(List<ColumnRef> columns) {
        return stored == null
                ? new Rows(columns, List.copyOf(held))
                : scan(stored.store().all(), columns);
    }

    /** What the last level added. */
    Plan last(List<ColumnRef> columns) {
        return stored == null ? new Rows(columns, lastHeld) : scan(stored.last(), columns);
    }

    /** Adds the rows of the next level, which has no duplicates if the recursion has none. Returns whether any were new. */
    boolean add(Query level) {
        Optional<List<Row>> rows = stored == null ? keeper.inMemory(level) : Optional.empty();
        if (rows.isPresent()) {
            lastHeld = rows.get().stream().map(this::literals).filter(held::add).toList();
            return !lastHeld.isEmpty();
        }
        RowKeeper.Store store = stored == null ? moveToFiles(level) : stored.store();
        stored = new Stored(store, store.add(recursion.distinct() ? level.withPlan(unseen(level)) : level));
        return stored.last().rowCount() > 0;
    }

    private RowKeeper.Store moveToFiles(Query level) {
        RowKeeper.Store store = keeper.newStore(recursion.schema());
        stored = new Stored(store, store.add(level.withPlan(all(level.output()))));
        held.clear();
        lastHeld = List.of();
        return store;
    }

    private Plan unseen(Query level) {
        List<ColumnRef> seen = level.output().stream()
                .map(column -> level.ids().column(column.name(), column.type()))
                .toList();
        Expression same = And.of(IntStream.range(0, seen.size())
                .mapToObj(i -> new Comparison(
                        Comparison.Operator.NOT_DISTINCT, level.output().get(i), seen.get(i)))
                .toList());
        return new Join(JoinKind.Simple.ANTI, level.plan(), all(seen), same);
    }

    private List<Expression> literals(Row row) {
        StructType schema = recursion.schema();
        return IntStream.range(0, schema.size())
                .<Expression>mapToObj(i -> new Literal(
                        Values.fromExternal(row.get(i), schema.field(i).dataType()),
                        schema.field(i).dataType()))
                .toList();
    }

    private static Plan scan(Table table, List<ColumnRef> columns) {
        return new Scan(
                table, columns, IntStream.range(0, columns.size()).boxed().toList());
    }
}
