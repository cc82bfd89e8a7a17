package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.internal;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.summary.Summary;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import java.util.List;

/** Functions that no query can name. They make an aggregate's result from the array of a group's values, which is never empty. */
final class SummaryFunctions {

    private SummaryFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                internal("interpolated_percentile(sorted, fraction, reversed)").kernel(SummaryFunctions::summarizing),
                internal("discrete_percentile(sorted, fraction, reversed)").kernel(SummaryFunctions::summarizing),
                internal("longest_run(sorted, reversed)").kernel(SummaryFunctions::summarizing),
                internal("one_of_each_run(sorted)").kernel(SummaryFunctions::summarizing),
                internal("histogram_bins(values, bins)").kernel(SummaryFunctions::summarizing),
                internal("joined_texts(texts, delimiter)").rows(SummaryFunctions::join));
    }

    private static Kernel summarizing(Call call) {
        Summary summary = Summary.of(call).orElseThrow();
        VectorBuilder result = VectorBuilder.unreserved(call.type());
        return (arguments, _, count, _) -> {
            ArrayVector groups = (ArrayVector) arguments[0];
            result.clear();
            for (int i = 0; i < count; i++) {
                if (groups.length(i) == 0) {
                    result.appendNull();
                } else {
                    summary.add(
                            new Summary.Piece(
                                    groups.elements(), groups.starts()[i], groups.ends()[i], 0, groups.length(i)),
                            result);
                }
            }
            return result.vector();
        };
    }

    /** Each element is a text, or a tuple that ends with one. */
    private static void join(Cursor row) {
        ArrayVector groups = (ArrayVector) row.vector(0);
        Vector texts = groups.elements() instanceof StructVector tuples
                ? tuples.fields().getLast()
                : groups.elements();
        BytesVector flat =
                texts instanceof DictionaryVector coded ? coded.dictionary().entries() : (BytesVector) texts;
        int start = groups.starts()[row.index()];
        for (int i = start; i < groups.ends()[row.index()]; i++) {
            int entry = texts instanceof DictionaryVector coded ? coded.ids()[i] : i;
            (i == start ? row : row.append(row.text(1))).append(flat.data(), flat.starts()[entry], flat.ends()[entry]);
        }
        row.end();
    }
}
