package dev.troupe.columnar.expression;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An immutable set of columns, by id. */
public final class ColumnSet {
    public static final ColumnSet EMPTY = new ColumnSet(new BitSet());

    private final BitSet ids;

    ColumnSet(BitSet ids) {
        this.ids = ids;
    }

    /** The columns that any of {@code expressions} is or reads. */
    public static ColumnSet of(Collection<? extends Expression> expressions) {
        BitSet ids = new BitSet();
        expressions.forEach(expression -> expression.forEachColumn(column -> ids.set(column.id())));
        return new ColumnSet(ids);
    }

    public boolean isEmpty() {
        return ids.isEmpty();
    }

    public int size() {
        return ids.cardinality();
    }

    public boolean contains(ColumnRef column) {
        return ids.get(column.id());
    }

    public boolean containsAll(ColumnSet other) {
        return other.minus(this).isEmpty();
    }

    public boolean intersects(ColumnSet other) {
        return ids.intersects(other.ids);
    }

    public ColumnSet union(ColumnSet other) {
        return combine(other, BitSet::or);
    }

    public ColumnSet intersect(ColumnSet other) {
        return combine(other, BitSet::and);
    }

    public ColumnSet minus(ColumnSet other) {
        return combine(other, BitSet::andNot);
    }

    /** Those of {@code columns} that are in this set, in their order. */
    public List<ColumnRef> select(List<ColumnRef> columns) {
        return columns.stream().filter(this::contains).toList();
    }

    private ColumnSet combine(ColumnSet other, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = (BitSet) ids.clone();
        operation.accept(result, other.ids);
        return new ColumnSet(result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnSet set && ids.equals(set.ids);
    }

    @Override
    public int hashCode() {
        return ids.hashCode();
    }

    @Override
    public String toString() {
        return ids.toString();
    }
}
