package dev.troupe.columnar.function.nested;

import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Computes a call's lambda for many elements at once, as any expression is computed for a batch. */
final class LambdaRunner {
    private final Evaluator evaluator;
    private final Lambda lambda;
    private final Scratch captures = new Scratch();

    LambdaRunner(Lambda lambda) {
        this.lambda = lambda;
        evaluator = new Evaluator(List.of(lambda.body()), lambda.parameters());
    }

    /**
     * The results, valid until the next call.
     *
     * @param own the lambda's own parameters
     * @param owners for each element, the row of {@code arguments} in which it finds the columns that the body captured
     */
    Vector apply(List<Vector> own, int count, int[] owners, Vector[] arguments) {
        if (count == 0) {
            return Vectors.constant(lambda.body().type(), null, 0);
        }
        List<Vector> columns = new ArrayList<>(own);
        int captured = lambda.parameters().size() - own.size();
        for (int i = 0; i < captured; i++) {
            columns.add(Vectors.gather(arguments[arguments.length - captured + i], owners, count, captures.child(i)));
        }
        return evaluator.evaluate(Batch.of(count, columns)).column(0);
    }
}
