package dev.troupe;

import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes rows for {@link Session#createDataFrame}. */
public final class RowFactory {
    private RowFactory() {}

    /** A row of these values, whose columns are named {@code col1}, {@code col2} and so on. */
    public static Row create(@Nullable Object... values) {
        List<StructField> fields = IntStream.range(0, values.length)
                .mapToObj(i -> new StructField(
                        "col" + (i + 1), JavaValues.literal(values[i]).type()))
                .toList();
        return new Row(new StructType(fields), values.clone());
    }
}
