package dev.troupe.execution.operator;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.rows.SliceSource;
import dev.troupe.optimizer.physical.Operator;
import java.util.ArrayList;
import java.util.List;

/** The rows of a {@code VALUES} list. */
public final class ConstantRows {
    private ConstantRows() {}

    public static BatchSource source(Operator.Constants constants, Context context) {
        List<List<Expression>> rows = constants.rows();
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < constants.columns().size(); i++) {
            VectorBuilder column = VectorBuilder.of(constants.columns().get(i).type(), context.memory());
            column.ensureCapacity(rows.size());
            for (List<Expression> row : rows) {
                column.appendValue(Evaluator.fold(row.get(i)).value());
            }
            columns.add(column.vector());
        }
        return SliceSource.inOrder(Batch.of(rows.size(), columns), context.batchRows());
    }
}
