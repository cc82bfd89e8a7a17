package dev.troupe.runtime;

import dev.troupe.Row;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.ExternalValues;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns batches into the rows that users get, a column at a time. */
final class Rows {
    private Rows() {}

    static List<Row> of(Batch batch, StructType schema) {
        @Nullable Object[][] rows = new Object[batch.size()][schema.size()];
        for (int column = 0; column < schema.size(); column++) {
            Vector vector = batch.column(column);
            IntFunction<@Nullable Object> value =
                    ExternalValues.reader(vector, schema.field(column).dataType(), rows.length);
            boolean[] nulls = vector.nulls();
            for (int row = 0; row < rows.length; row++) {
                rows[row][column] = nulls != null && nulls[row] ? null : value.apply(row);
            }
        }
        return Arrays.stream(rows).map(values -> new Row(schema, values)).toList();
    }
}
