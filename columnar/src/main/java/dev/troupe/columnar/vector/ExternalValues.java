package dev.troupe.columnar.vector;

import dev.troupe.Row;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole vectors as the values that a {@link dev.troupe.Row} holds. */
public final class ExternalValues {
    private ExternalValues() {}

    /** The value at each of the first {@code count} rows that is not NULL. The common types are read directly. */
    public static IntFunction<@Nullable Object> reader(Vector vector, DataType type, int count) {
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
            case StructVector structs when type instanceof StructType struct -> rows(structs, struct, count);
            default -> row -> Values.toExternal(Values.get(vector, row, type), type);
        };
    }

    private static IntFunction<@Nullable Object> rows(StructVector structs, StructType type, int count) {
        List<IntFunction<@Nullable Object>> fields = IntStream.range(0, type.size())
                .mapToObj(i -> reader(structs.field(i), type.field(i).dataType(), count))
                .toList();
        return row -> {
            @Nullable Object[] values = new Object[fields.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = structs.field(i).isNull(row) ? null : fields.get(i).apply(row);
            }
            return new Row(type, values);
        };
    }

    private static String text(BytesVector bytes, int row) {
        int start = bytes.starts()[row];
        return new String(bytes.data(), start, bytes.ends()[row] - start, StandardCharsets.UTF_8);
    }
}
