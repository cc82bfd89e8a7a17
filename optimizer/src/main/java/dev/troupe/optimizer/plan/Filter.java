package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import java.util.Collection;
import java.util.List;

/** The rows for which {@code predicate} is true. */
public record Filter(Plan input, Expression predicate) implements Plan {
    /** The rows for which all {@code conjuncts} are true; the input itself if there are none. */
    public static Plan of(Plan input, Collection<? extends Expression> conjuncts) {
        Expression predicate = And.of(conjuncts);
        return predicate.equals(Literal.TRUE) ? input : new Filter(input, predicate);
    }

    @Override
    public List<ColumnRef> output() {
        return input.output();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Filter(inputs.getFirst(), predicate);
    }
}
