package dev.troupe.types;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The SQL type of a column or an expression. */
public sealed interface DataType
        permits Primitive, DecimalType, CharType, IntervalType, ArrayType, MapType, StructType {
    /** The type as SQL spells it, such as {@code DECIMAL(15,2)}. */
    String sql();

    /** Reads a type such as {@code ARRAY<INT>}, or a list of columns such as {@code a INT, b STRING} as a struct. */
    static DataType fromDDL(String text) {
        return TypeParser.parse(text);
    }

    /** The type in Spark's short form, such as {@code struct<a:int,b:array<string>>}. */
    default String simpleString() {
        return switch (this) {
            case ArrayType(DataType element) -> "array<" + element.simpleString() + ">";
            case MapType(DataType key, DataType value) ->
                "map<" + key.simpleString() + "," + value.simpleString() + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> field.name() + ":" + field.dataType().simpleString())
                        .collect(Collectors.joining(",", "struct<", ">"));
            case Primitive _, DecimalType _, CharType _, IntervalType _ -> sql().toLowerCase(Locale.ROOT);
        };
    }

    /** The types of an array's elements, of a map's keys and values, or of a struct's fields. */
    default List<DataType> children() {
        return List.of();
    }

    /** This type over other {@link #children}. The fields of a struct keep their names, and become nullable. */
    default DataType withChildren(List<DataType> children) {
        return this;
    }

    /** Whether this type, or one at any depth inside it, passes a test. */
    default boolean contains(Predicate<DataType> test) {
        return test.test(this) || children().stream().anyMatch(child -> child.contains(test));
    }

    /** The type that queries see in a column of this type: {@code STRING} for {@code CHAR}, and every field nullable. */
    default DataType queried() {
        return this instanceof CharType
                ? Primitive.STRING
                : withChildren(children().stream().map(DataType::queried).toList());
    }

    /** Whether this is an array, a map or a struct. */
    default boolean isNested() {
        return this instanceof ArrayType || this instanceof MapType || this instanceof StructType;
    }

    default boolean isIntegral() {
        return this == Primitive.TINYINT
                || this == Primitive.SMALLINT
                || this == Primitive.INT
                || this == Primitive.BIGINT;
    }

    default boolean isFloatingPoint() {
        return this == Primitive.FLOAT || this == Primitive.DOUBLE;
    }

    default boolean isNumeric() {
        return isIntegral() || isFloatingPoint() || this instanceof DecimalType;
    }
}
