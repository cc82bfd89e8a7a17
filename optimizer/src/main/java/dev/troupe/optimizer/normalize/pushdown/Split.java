package dev.troupe.optimizer.normalize.pushdown;

import dev.troupe.columnar.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Conjuncts divided into those that move below an operator and those that stay above it, each in written order. */
record Split(List<Expression> moved, List<Expression> kept) {
    /**
     * For an operator that removes none of the values that the conjuncts read, so that the only guards of a conjunct
     * that can fail are the conjuncts before it.
     *
     * @param below a conjunct in terms of the operator's input, if it can be put so
     */
    static Split of(List<Expression> conjuncts, Function<Expression, Optional<Expression>> below) {
        List<Expression> moved = new ArrayList<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            below.apply(conjunct)
                    .filter(candidate -> candidate.isDeterministic() && (kept.isEmpty() || !candidate.canFail()))
                    .ifPresentOrElse(moved::add, () -> kept.add(conjunct));
        }
        return new Split(moved, kept);
    }

    /** As {@link #of}, where conjuncts move unchanged. */
    static Split where(List<Expression> conjuncts, Predicate<Expression> movable) {
        return of(conjuncts, conjunct -> Optional.of(conjunct).filter(movable));
    }
}
