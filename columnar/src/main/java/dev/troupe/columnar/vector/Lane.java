package dev.troupe.columnar.vector;

import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;

/** The physical form of a SQL type. */
public enum Lane {
    /** A {@link LongVector}, or for a decimal of more than 18 digits perhaps a {@link WideVector}. */
    LONG,
    /** A {@link DoubleVector}. */
    DOUBLE,
    /** A {@link BytesVector} or a {@link DictionaryVector}. */
    BYTES,
    /** An {@link ArrayVector}, of arrays or of maps, or a {@link StructVector}. */
    NESTED;

    /** Decimals of up to this many digits always fit in a long. */
    public static final int NARROW_DIGITS = 18;

    public static Lane of(DataType type) {
        if (type == Primitive.STRING || type == Primitive.BINARY || type instanceof CharType) {
            return BYTES;
        }
        if (type.isNested()) {
            return NESTED;
        }
        return type.isFloatingPoint() ? DOUBLE : LONG;
    }

    /** The type of the {@link ArrayVector#elements} of an array or a map. */
    public static DataType elementOf(DataType type) {
        return type instanceof MapType map ? map.entryType() : ((ArrayType) type).elementType();
    }

    public static boolean mayBeWide(DataType type) {
        return type instanceof DecimalType decimal && decimal.precision() > NARROW_DIGITS;
    }
}
