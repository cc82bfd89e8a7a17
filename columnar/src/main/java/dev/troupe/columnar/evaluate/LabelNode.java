package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.Primitive;
import java.util.List;

/** A {@code CASE} whose results are all constant strings. Those are its dictionary, so it only chooses a number for each row. */
final class LabelNode implements Node {
    private final Dictionary labels;
    private final Node numbers;
    private final Scratch out = new Scratch();

    LabelNode(Case choice, Compiler compiler) {
        VectorBuilder entries = VectorBuilder.unreserved(choice.type());
        List<Case.When> branches = choice.branches().stream()
                .map(branch -> new Case.When(branch.condition(), enter(branch.result(), entries)))
                .toList();
        numbers = compiler.always(new Case(branches, enter(choice.otherwise(), entries)));
        labels = new Dictionary((BytesVector) entries.vector(), entries.size());
    }

    static boolean suits(Case choice) {
        return Lane.of(choice.type()) == Lane.BYTES
                && choice.otherwise() instanceof Literal
                && choice.branches().stream().allMatch(branch -> branch.result() instanceof Literal);
    }

    @Override
    public Vector evaluate(Batch batch) {
        LongVector chosen = (LongVector) numbers.evaluate(batch);
        long[] values = chosen.values();
        boolean[] nulls = chosen.nulls();
        int[] ids = out.ids(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            ids[i] = nulls != null && nulls[i] ? 0 : (int) values[i];
        }
        return new DictionaryVector(labels, ids, nulls);
    }

    /** Adds a label to the entries, and returns its number there, or NULL. */
    private static Literal enter(Expression label, VectorBuilder entries) {
        Object value = ((Literal) label).value();
        entries.appendValue(value);
        return new Literal(value == null ? null : (Object) (entries.size() - 1L), Primitive.INT);
    }
}
