package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each input row once for each element of an array, with that element as one more column.
 *
 * @param outer whether a row whose array is empty or NULL comes once, with NULL
 */
public record Explode(Plan input, Expression array, ColumnRef element, boolean outer) implements Plan {
    @Override
    public List<ColumnRef> output() {
        return Stream.concat(input.output().stream(), Stream.of(element)).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Explode(inputs.getFirst(), array, element, outer);
    }
}
