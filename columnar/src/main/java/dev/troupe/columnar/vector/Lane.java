package dev.troupe.columnar.vector;

import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;

/** The physical form of a SQL type. */
public enum Lane {
    /** A {@link LongVector}, or for a decimal of more than 18 digits perhaps a {@link WideVector}. */
    LONG,
    /** A {@link DoubleVector}. */
    DOUBLE,
    /** A {@link BytesVector} or a {@link DictionaryVector}. */
    BYTES;

    /** Decimals of up to this many digits always fit in a long. */
    public static final int NARROW_DIGITS = 18;

    public static Lane of(DataType type) {
        if (type == Primitive.STRING || type == Primitive.BINARY || type instanceof CharType) {
            return BYTES;
        }
        return type.isFloatingPoint() ? DOUBLE : LONG;
    }

    public static boolean mayBeWide(DataType type) {
        return type instanceof DecimalType decimal && decimal.precision() > NARROW_DIGITS;
    }
}
