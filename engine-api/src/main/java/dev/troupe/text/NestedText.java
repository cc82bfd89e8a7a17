package dev.troupe.text;

import dev.troupe.Row;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which Spark writes arrays, maps and structs. */
enum NestedText {
    /** As its SQL shell does: {@code {"a":["x",null],"b":{1:2}}}, with the entries of maps in the order of their text. */
    SHELL(",", ":", "null"),
    /** As a cast to {@code STRING} does: {@code {[x, null], {1 -> 2}}}. */
    CAST(", ", " -> ", "null"),
    /** As {@code show} does. */
    TABLE(", ", " -> ", "NULL");

    private final String comma;
    private final String arrow;
    private final String nullText;

    NestedText(String comma, String arrow, String nullText) {
        this.comma = comma;
        this.arrow = arrow;
        this.nullText = nullText;
    }

    String of(@Nullable Object value, DataType type, ZoneId zone) {
        if (value == null) {
            return nullText;
        }
        return switch (type) {
            case ArrayType(DataType element) ->
                join(((List<?>) value).stream().map(item -> of(item, element, zone)), "[", "]");
            case MapType(DataType key, DataType mapped) -> {
                Stream<String> entries = ((Map<?, ?>) value)
                        .entrySet().stream()
                                .map(entry ->
                                        of(entry.getKey(), key, zone) + arrow + of(entry.getValue(), mapped, zone));
                yield join(this == SHELL ? entries.sorted() : entries, "{", "}");
            }
            case StructType struct ->
                join(
                        IntStream.range(0, struct.size())
                                .mapToObj(i -> field(struct.field(i), ((Row) value).get(i), zone)),
                        "{",
                        "}");
            case Primitive _, DecimalType _, CharType _, IntervalType _ -> leaf(value, type, zone);
        };
    }

    private String field(StructField field, @Nullable Object value, ZoneId zone) {
        return (this == SHELL ? '"' + field.name() + "\":" : "") + of(value, field.dataType(), zone);
    }

    private String leaf(Object value, DataType type, ZoneId zone) {
        return switch (this) {
            case SHELL -> value instanceof String text ? '"' + text + '"' : ValueText.of(value, type, zone);
            case CAST -> ValueText.cast(value, type, zone);
            case TABLE -> ValueText.shown(value, type, zone);
        };
    }

    private String join(Stream<String> parts, String open, String close) {
        return parts.collect(Collectors.joining(comma, open, close));
    }
}
