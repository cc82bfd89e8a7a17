package dev.troupe.optimizer.plan;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each input row once, with a column for each call. A call looks at the rows that agree with this one in
 * {@code partitionBy}, in the order of {@code orderBy}. Rows that tie in that order are <i>peers</i>.
 */
public record Window(Plan input, List<ColumnRef> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
        implements Plan {
    public Window withCalls(List<WindowCall> others) {
        return new Window(input, partitionBy, orderBy, others);
    }

    /** The columns that it adds. */
    public List<ColumnRef> results() {
        return calls.stream().map(WindowCall::column).toList();
    }

    /** All that a window with these parts reads or evaluates. */
    public static List<Expression> expressions(
            List<ColumnRef> partitionBy, List<SortKey> orderBy, List<WindowCall> calls) {
        List<Expression> all = new ArrayList<>(partitionBy);
        orderBy.forEach(key -> all.add(key.column()));
        calls.forEach(call -> all.addAll(call.function().expressions()));
        return all;
    }

    @Override
    public List<ColumnRef> output() {
        return Stream.concat(input.output().stream(), results().stream()).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Window(inputs.getFirst(), partitionBy, orderBy, calls);
    }
}
