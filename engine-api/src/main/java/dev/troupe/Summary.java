package dev.troupe;

import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Computes the table of {@link DataFrame#summary} in one pass. */
final class Summary {
    static final List<String> USUAL = List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");
    private static final Pattern PERCENTILE = Pattern.compile("(\\d+(?:\\.\\d*)?)%");

    private Summary() {}

    static DataFrame of(DataFrame frame, List<String> statistics) {
        DataFrame input = frame.numbered();
        List<Column> columns = input.allColumns();
        StructType schema = new StructType().add("summary", Primitive.STRING);
        List<Column> aggregates = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            StructField field = frame.schema().field(i);
            if (field.dataType().isNumeric() || field.dataType() == Primitive.STRING) {
                Column column = columns.get(i);
                Column number = field.dataType().isNumeric() ? column : column.try_cast(Primitive.DOUBLE);
                schema = schema.add(field.name(), Primitive.STRING);
                statistics.forEach(
                        name -> aggregates.add(statistic(name, column, number).cast(Primitive.STRING)));
            }
        }
        Row values = aggregates.isEmpty()
                ? RowFactory.create()
                : input.select(aggregates.toArray(Column[]::new)).first();
        List<Row> rows = new ArrayList<>();
        for (int line = 0; line < statistics.size(); line++) {
            @Nullable Object[] cells = new Object[schema.size()];
            cells[0] = statistics.get(line);
            for (int column = 1; column < cells.length; column++) {
                cells[column] = values.get((column - 1) * statistics.size() + line);
            }
            rows.add(new Row(schema, cells));
        }
        return frame.session().createDataFrame(rows, schema);
    }

    private static Column statistic(String name, Column column, Column number) {
        Matcher percentile = PERCENTILE.matcher(name);
        if (percentile.matches()) {
            return Column.call(
                    "percentile_approx", number, Sampling.chance(Double.parseDouble(percentile.group(1)) / 100));
        }
        String function = name.toLowerCase(Locale.ROOT);
        return switch (function) {
            case "count", "approx_count_distinct", "min", "max" -> Column.call(function, column);
            case "mean", "stddev" -> Column.call(function, number);
            case "count_distinct" -> functions.count_distinct(column);
            default ->
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "'" + name
                                + "' is not a statistic. Use count, count_distinct, approx_count_distinct, mean, stddev, min, max, or a percentile such as 75%.",
                        Origin.caller());
        };
    }
}
