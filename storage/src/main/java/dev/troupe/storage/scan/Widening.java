package dev.troupe.storage.scan;

import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import org.jspecify.annotations.Nullable;

/** Which types a stored column may be read as. */
public final class Widening {
    private Widening() {}

    /** Whether {@code type} is not nested, and each of its values is also one of {@code wanted}. */
    public static boolean allows(@Nullable DataType type, DataType wanted) {
        return switch (type) {
            case null -> false;
            case ArrayType _, MapType _, StructType _ -> false;
            case DecimalType(int precision, int scale) ->
                wanted instanceof DecimalType wider
                        && wider.scale() >= scale
                        && wider.precision() - wider.scale() >= precision - scale;
            case IntervalType interval ->
                wanted instanceof IntervalType other && other.isYearMonth() == interval.isYearMonth();
            case CharType _ -> isText(wanted);
            case Primitive.STRING -> isText(wanted);
            case Primitive stored ->
                stored == wanted
                        || (wanted instanceof Primitive wider
                                && wider.compareTo(stored) > 0
                                && (stored.isIntegral()
                                        ? wider.isIntegral()
                                        : stored.isFloatingPoint() && wider.isFloatingPoint()));
        };
    }

    private static boolean isText(DataType type) {
        return type == Primitive.STRING || type instanceof CharType;
    }
}
