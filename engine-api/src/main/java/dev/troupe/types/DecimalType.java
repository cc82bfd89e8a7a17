package dev.troupe.types;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;

/** Exact numbers of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "DECIMAL(%d,%d) is not a type: the precision runs from 1 to %d, and the scale from 0 to the precision."
                            .formatted(precision, scale, MAX_PRECISION));
        }
    }

    @Override
    public String sql() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }
}
