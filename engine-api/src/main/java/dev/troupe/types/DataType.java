package dev.troupe.types;

/** The SQL type of a column or an expression. */
public sealed interface DataType permits Primitive, DecimalType, CharType, IntervalType {
    /** The type as SQL spells it, such as {@code DECIMAL(15,2)}. */
    String sql();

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
