package dev.troupe.execution.join;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.execution.pipeline.ColumnView;
import dev.troupe.execution.rows.Subset;
import dev.troupe.optimizer.plan.JoinKind;
import java.util.ArrayList;
import java.util.List;

/** Makes the output of a semi, anti or mark join from left rows and their marks. It belongs to one thread. */
final class Verdict {
    private final JoinKind kind;
    private final ColumnView output;
    private final Subset subset = new Subset();
    private final Scratch markColumn = new Scratch();

    Verdict(JoinShape shape, List<? extends Expression> leftColumns) {
        kind = shape.kind();
        List<Expression> offered = new ArrayList<>(leftColumns);
        if (kind instanceof JoinKind.Mark mark) {
            offered.add(mark.column());
        }
        output = new ColumnView(ColumnView.positions(shape.output(), offered));
    }

    /** The output for {@code left}, whose first row has the mark at {@code offset}. */
    Batch on(Batch left, Marks marks, int offset) {
        if (!(kind instanceof JoinKind.Mark)) {
            return output.of(subset.where(left, marks.matched(), offset, kind == JoinKind.Simple.SEMI));
        }
        int size = left.size();
        long[] values = markColumn.longs(size);
        boolean[] nulls = markColumn.nulls(size);
        boolean anyNull = false;
        for (int i = 0; i < size; i++) {
            boolean matched = marks.matched()[offset + i];
            values[i] = matched ? 1 : 0;
            nulls[i] = !matched && marks.unknown()[offset + i];
            anyNull |= nulls[i];
        }
        return output.of(left, Batch.of(size, List.of(new LongVector(values, anyNull ? nulls : null))));
    }

    /** The output of a semi join that already has a list of the rows with a match. */
    Batch only(Batch left, int[] rows, int count) {
        return output.of(subset.of(left, rows, count));
    }
}
