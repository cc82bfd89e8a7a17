package dev.troupe.runtime;

import dev.troupe.Row;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns batches into the rows that users get, a column at a time. */
final class Rows {
    private Rows() {}

    static List<Row> of(Batch batch, StructType schema) {
        @Nullable Object[][] rows = new Object[batch.size()][schema.size()];
        for (int column = 0; column < schema.size(); column++) {
            Vector vector = batch.column(column);
            IntFunction<@Nullable Object> value =
                    reader(vector, schema.field(column).dataType(), rows.length);
            boolean[] nulls = vector.nulls();
            for (int row = 0; row < rows.length; row++) {
                rows[row][column] = nulls != null && nulls[row] ? null : value.apply(row);
            }
        }
        return Arrays.stream(rows).map(values -> new Row(schema, values)).toList();
    }

    /** The common types are read directly; the rest take the general way. */
    private static IntFunction<@Nullable Object> reader(Vector vector, DataType type, int count) {
        return switch (vector) {
            case LongVector longs when type == Primitive.BIGINT -> row -> longs.values()[row];
            case LongVector longs when type == Primitive.INT -> row -> (int) longs.values()[row];
            case LongVector longs when type == Primitive.DATE -> row -> LocalDate.ofEpochDay(longs.values()[row]);
            case LongVector longs
            when type instanceof DecimalType decimal -> row -> BigDecimal.valueOf(longs.values()[row], decimal.scale());
            case DoubleVector doubles when type == Primitive.DOUBLE -> row -> doubles.values()[row];
            case BytesVector bytes when type == Primitive.STRING -> row -> text(bytes, row);
            case DictionaryVector coded
            when type == Primitive.STRING && coded.dictionary().size() <= count -> {
                List<String> entries = IntStream.range(0, coded.dictionary().size())
                        .mapToObj(id -> text(coded.dictionary().entries(), id))
                        .toList();
                yield row -> entries.get(coded.ids()[row]);
            }
            default -> row -> Values.toExternal(Values.get(vector, row, type), type);
        };
    }

    private static String text(BytesVector bytes, int row) {
        int start = bytes.starts()[row];
        return new String(bytes.data(), start, bytes.ends()[row] - start, StandardCharsets.UTF_8);
    }
}
