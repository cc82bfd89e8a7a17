package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns of a select list as they are bound, and the order in which they are computed among HAVING, windows and generators. */
final class ResultColumns {
    private final Windows windows;
    private final Scope aliases = new Scope(List.of());
    private final List<Field> fields = new ArrayList<>();
    private final List<Bound> values = new ArrayList<>();

    /** By the position of their first field. */
    private final Map<Integer, Generation> generations = new LinkedHashMap<>();

    ResultColumns(Windows windows) {
        this.windows = windows;
    }

    /** The fields so far that later items may name. It grows with the list. */
    Scope aliases() {
        return aliases;
    }

    List<Field> fields() {
        return fields;
    }

    List<Field> ungeneratedFields() {
        return fields.stream()
                .filter(field -> generations.values().stream()
                        .noneMatch(each -> each.fields().contains(field)))
                .toList();
    }

    void add(Field field, Bound value, boolean isAlias) {
        fields.add(field);
        values.add(value);
        if (isAlias) {
            aliases.add(field);
        }
    }

    void add(Generation generation) {
        generations.put(fields.size(), generation);
        fields.addAll(generation.fields());
        values.addAll(generation.values());
        generation.fields().forEach(aliases::add);
    }

    /** Computes the columns: over the groups, if there is a {@code grouping}. */
    void place(PlanBuilder builder, @Nullable Grouping grouping, @Nullable Bound having) {
        UnaryOperator<Bound> lift = grouping == null ? UnaryOperator.identity() : grouping::lift;
        IntConsumer assign = i -> builder.assign(fields.get(i).column(), lift.apply(values.get(i)));
        if (having != null) {
            // HAVING guards the items and the windows, so only the items that it names come before it.
            namedBy(having).forEach(assign::accept);
            builder.filter(lift.apply(having));
        }
        if (grouping == null) {
            generations.values().stream()
                    .filter(this::mayPrecedeWindows)
                    .forEach(generation -> generation.place(builder, lift));
        }
        windows.place(builder, lift);
        for (int i = 0; i < fields.size(); i++) {
            if (generations.containsKey(i)) {
                generations.get(i).place(builder, lift);
            }
            assign.accept(i);
        }
    }

    /** Windows see the generated rows, unless the generator needs a window or an earlier item. */
    private boolean mayPrecedeWindows(Generation generation) {
        Set<ColumnRef> reads = generation.array().reads();
        return Collections.disjoint(reads, windows.results()) && Collections.disjoint(reads, aliases.columns());
    }

    /** The positions of the items that HAVING reads, itself or through their lateral aliases. */
    private List<Integer> namedBy(Bound having) {
        Set<ColumnRef> read = having.reads();
        List<Integer> positions = new ArrayList<>();
        for (int i = fields.size() - 1; i >= 0; i--) {
            if (read.contains(fields.get(i).column())) {
                positions.add(i);
                read.addAll(values.get(i).reads());
            }
        }
        if (!Collections.disjoint(read, windows.results())) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "HAVING cannot read a window function. Use QUALIFY.", having.origin());
        }
        return positions.reversed();
    }
}
