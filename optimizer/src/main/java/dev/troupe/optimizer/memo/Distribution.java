package dev.troupe.optimizer.memo;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** Which tasks have which rows of a relation: what an operator requires of an input, and what a plan delivers. */
public sealed interface Distribution {
    /** The distributions that name no columns. */
    enum Simple implements Distribution {
        /** Each row is in one task, of one or many. It is only ever required. */
        ANY,
        /** Each row is in one task of a stage that runs on all workers. */
        SPREAD,
        /** There is one task. */
        SINGLE,
        /** Each worker's task has every row. */
        REPLICATED
    }

    /** Spread by the hash of {@code keys}, in this order, as {@link Routing.Hash} does it. */
    record Hashed(List<Expression> keys, int buckets) implements Distribution {
        /** In place of a count: the hash picks a worker directly, and no table is laid out that way. */
        public static final int NO_BUCKETS = 0;

        public Hashed(List<Expression> keys) {
            this(keys, NO_BUCKETS);
        }

        public boolean isBucketed() {
            return buckets != NO_BUCKETS;
        }
    }

    /** Rows that are equal in all of {@code keys} are in one task. It is only ever required. */
    record Grouped(List<Expression> keys) implements Distribution {}

    /** The weakest distribution under which each task sees whole groups. */
    static Distribution groupedBy(List<ColumnRef> keys) {
        return keys.isEmpty() ? Simple.SINGLE : new Grouped(List.copyOf(keys));
    }

    default boolean isSatisfiedBy(Distribution delivered, Group group) {
        return switch (this) {
            case Simple.ANY -> delivered != Simple.REPLICATED;
            case Simple.SPREAD -> delivered == Simple.SPREAD || delivered instanceof Hashed;
            case Simple.SINGLE, Simple.REPLICATED -> delivered.equals(this);
            case Hashed(List<Expression> keys, int buckets) ->
                delivered instanceof Hashed actual
                        && actual.buckets() == buckets
                        && arePairwiseEqual(keys, actual.keys(), group);
            case Grouped(List<Expression> keys) ->
                delivered == Simple.SINGLE
                        || (delivered instanceof Hashed actual && areAmong(actual.keys(), keys, group));
        };
    }

    private static boolean arePairwiseEqual(List<Expression> some, List<Expression> others, Group group) {
        boolean equal = some.size() == others.size();
        for (int i = 0; equal && i < some.size(); i++) {
            equal = group.equivalences().areEqual(some.get(i), others.get(i));
        }
        return equal;
    }

    private static boolean areAmong(List<Expression> some, List<Expression> all, Group group) {
        return some.stream()
                .allMatch(
                        one -> all.stream().anyMatch(key -> group.equivalences().areEqual(one, key)));
    }
}
