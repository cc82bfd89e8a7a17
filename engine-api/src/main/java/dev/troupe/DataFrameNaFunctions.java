package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drops, fills and replaces missing values, which are NULL and NaN. */
public final class DataFrameNaFunctions {
    private final DataFrame frame;

    DataFrameNaFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /** Drops the rows in which any value is missing. */
    public DataFrame drop() {
        return drop("any");
    }

    /** Drops the rows in which {@code any} or {@code all} values are missing. */
    public DataFrame drop(String how) {
        return drop(needed(how, frame.schema().size()));
    }

    /** Drops the rows in which any of these columns is missing. */
    public DataFrame drop(String[] columns) {
        return drop("any", columns);
    }

    /** Drops the rows in which {@code any} or {@code all} of these columns are missing. */
    public DataFrame drop(String how, String[] columns) {
        return drop(needed(how, columns.length), columns);
    }

    /** Drops the rows that have fewer values than this. */
    public DataFrame drop(int minNonNulls) {
        return frame.withDistinctNames(input -> having(input, minNonNulls, input.allColumns()));
    }

    /** Drops the rows that have fewer values than this in these columns. */
    public DataFrame drop(int minNonNulls, String[] columns) {
        return having(frame, minNonNulls, Stream.of(columns).map(functions::col).toList());
    }

    /** Fills all columns of numbers. */
    public DataFrame fill(long value) {
        return filled(value, _ -> true);
    }

    /** Fills all columns of numbers. */
    public DataFrame fill(double value) {
        return filled(value, _ -> true);
    }

    /** Fills all columns of strings. */
    public DataFrame fill(String value) {
        return filled(value, _ -> true);
    }

    /** Fills all columns of booleans. */
    public DataFrame fill(boolean value) {
        return filled(value, _ -> true);
    }

    /** Fills those of these columns that hold numbers. */
    public DataFrame fill(long value, String[] columns) {
        return filled(value, among(columns));
    }

    /** Fills those of these columns that hold numbers. */
    public DataFrame fill(double value, String[] columns) {
        return filled(value, among(columns));
    }

    /** Fills those of these columns that hold strings. */
    public DataFrame fill(String value, String[] columns) {
        return filled(value, among(columns));
    }

    /** Fills those of these columns that hold booleans. */
    public DataFrame fill(boolean value, String[] columns) {
        return filled(value, among(columns));
    }

    /** Fills each named column with its value, cast to the column's type. */
    public DataFrame fill(Map<String, ?> values) {
        Map<String, Object> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.forEach((name, value) -> byName.put(frame.field(name).name(), value));
        return edited(
                field -> byName.containsKey(field.name()),
                (field, column) -> orElse(column, field.dataType(), byName.get(field.name())));
    }

    /** Replaces values in a column, or with {@code *} in all. Columns of another kind than the keys stay as they are. */
    public <T> DataFrame replace(String column, Map<T, T> replacements) {
        return column.equals("*") ? replaced(replacements, _ -> true) : replace(new String[] {column}, replacements);
    }

    /** Replaces values in these columns. Those of another kind than the keys stay as they are. */
    public <T> DataFrame replace(String[] columns, Map<T, T> replacements) {
        return replaced(replacements, among(columns));
    }

    private static int needed(String how, int columns) {
        return switch (how.toLowerCase(Locale.ROOT)) {
            case "any" -> columns;
            case "all" -> 1;
            default ->
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "Rows are dropped by 'any' or 'all', not by '" + how + "'.",
                        Origin.caller());
        };
    }

    private static DataFrame having(DataFrame input, int least, List<Column> columns) {
        List<DataType> types =
                input.select(columns.toArray(Column[]::new)).schema().types();
        List<Column> present = IntStream.range(0, types.size())
                .mapToObj(i -> withoutNaN(columns.get(i), types.get(i)).isNotNull())
                .toList();
        if (least == present.size()) {
            return input.filter(present.stream().reduce(functions.lit(true), Column::and));
        }
        return input.filter(sum(present).geq(least));
    }

    /** A balanced tree, since tables may be wider than expressions may be deep. */
    private static Column sum(List<Column> conditions) {
        int half = conditions.size() / 2;
        return switch (conditions.size()) {
            case 0 -> functions.lit(0);
            case 1 -> conditions.getFirst().cast(Primitive.INT);
            default -> sum(conditions.subList(0, half)).plus(sum(conditions.subList(half, conditions.size())));
        };
    }

    private Predicate<StructField> among(String[] columns) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(columns).forEach(name -> names.add(frame.field(name).name()));
        return field -> names.contains(field.name());
    }

    private DataFrame filled(Object value, Predicate<StructField> chosen) {
        return edited(
                chosen.and(field -> suits(value, field)), (field, column) -> orElse(column, field.dataType(), value));
    }

    private DataFrame replaced(Map<?, ?> replacements, Predicate<StructField> chosen) {
        return edited(
                chosen.and(field -> replacements.keySet().stream().anyMatch(key -> suits(key, field))),
                (field, column) -> {
                    List<Expr.When> branches = replacements.entrySet().stream()
                            .filter(entry -> suits(entry.getKey(), field))
                            .map(entry -> new Expr.When(
                                    column.equalTo(entry.getKey()).expr(),
                                    functions
                                            .lit(entry.getValue())
                                            .cast(field.dataType())
                                            .expr()))
                            .toList();
                    return new Column(new Expr.Case(branches, column.expr(), Origin.caller()));
                });
    }

    private DataFrame edited(Predicate<StructField> chosen, BiFunction<StructField, Column, Column> edit) {
        return frame.withDistinctNames(input -> {
            Map<String, Column> changed = new LinkedHashMap<>();
            for (int i = 0; i < input.schema().size(); i++) {
                StructField field = frame.schema().field(i);
                String name = input.schema().field(i).name();
                if (chosen.test(field)) {
                    changed.put(name, edit.apply(field, Column.exactly(name)));
                }
            }
            return input.withColumns(changed);
        });
    }

    private static boolean suits(@Nullable Object value, StructField field) {
        return value instanceof Number
                ? field.dataType().isNumeric()
                : JavaValues.literal(value).type().equals(field.dataType());
    }

    private static Column orElse(Column column, DataType type, @Nullable Object value) {
        return functions.coalesce(withoutNaN(column, type), functions.lit(value).cast(type));
    }

    private static Column withoutNaN(Column column, DataType type) {
        return type.isFloatingPoint() ? functions.when(functions.not(column.isNaN()), column) : column;
    }
}
