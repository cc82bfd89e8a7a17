package dev.troupe.columnar.function.cast;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Dates;
import dev.troupe.columnar.function.kernel.DoubleRounding;
import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.text.ValueText;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kernel of each cast that {@code Coercion} allows. */
public final class CastKernels {
    /** Longs up to this size, and powers of ten up to this exponent, are exact as doubles. */
    private static final long EXACT_DOUBLE = 1L << 53;

    private static final int EXACT_DOUBLE_EXPONENT = 22;

    private CastKernels() {}

    public static Kernel of(Cast cast) {
        DataType from = cast.value().type();
        DataType to = cast.type();
        if (from == Primitive.VOID) {
            return Kernel.rows(cast, Cursor::setNull);
        }
        if (from.equals(to) || (Lane.of(from) == Lane.BYTES && Lane.of(to) == Lane.BYTES)) {
            return Kernel.IDENTITY;
        }
        if (from.isNested()) {
            return to.isNested()
                    ? NestedCasts.of(cast)
                    : Kernel.rows(
                            cast,
                            row -> row.set(ValueText.cast(
                                    Objects.requireNonNull(Values.toExternal(row.value(0), from)), from, cast.zone())));
        }
        if (Lane.of(from) == Lane.BYTES) {
            return Kernel.rows(cast, Parsers.of(to, cast.zone()));
        }
        if (Lane.of(to) == Lane.BYTES) {
            return Kernel.rows(cast, Printers.of(from, cast.zone()));
        }
        return switch (from) {
            case IntervalType interval -> fromInterval(cast, interval);
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> Kernel.rows(cast, fromDatetime(cast));
            case Primitive.FLOAT, Primitive.DOUBLE -> Kernel.rows(cast, fromReal(to));
            default -> fromExact(cast);
        };
    }

    /** From a boolean, an integer or a decimal. */
    private static Kernel fromExact(Cast cast) {
        int scale = Limits.scale(cast.value().type());
        if (cast.type().isIntegral() || cast.type() instanceof DecimalType) {
            return rescale(cast, Limits.scale(cast.type()) - scale);
        }
        double power = Math.pow(10, scale);
        RowFunction function = switch (cast.type()) {
            case Primitive.BOOLEAN -> row -> row.set(row.unscaled(0).signum() != 0);
            case Primitive.FLOAT ->
                cast.value().type() instanceof DecimalType
                        ? row -> row.setReal(row.decimal(0).floatValue())
                        : row -> row.setReal((float) row.integer(0));
            case Primitive.DOUBLE ->
                row -> {
                    Int128 value = row.unscaled(0);
                    boolean exact = value.fitsLong()
                            && (scale == 0 || (value.low() > -EXACT_DOUBLE && value.low() < EXACT_DOUBLE))
                            && scale <= EXACT_DOUBLE_EXPONENT;
                    row.setReal(
                            exact
                                    ? (double) value.low() / power
                                    : row.decimal(0).doubleValue());
                };
            case IntervalType interval
            when interval.end() != Unit.SECOND ->
                scaled(
                        -scale,
                        interval.isYearMonth() ? RoundingMode.HALF_UP : RoundingMode.DOWN,
                        Dates.length(interval.end()));
            case IntervalType _ -> scaled(Dates.MICRO_DIGITS - scale, RoundingMode.HALF_UP, 1);
            default -> scaled(Dates.MICRO_DIGITS - scale, RoundingMode.DOWN, 1);
        };
        Kernel general = Kernel.rows(cast, function);
        return cast.type() == Primitive.DOUBLE && scale <= EXACT_DOUBLE_EXPONENT
                ? general.unless(
                        (arguments, nulls, count, out) -> smallToDouble(arguments[0], power, nulls, count, out))
                : general;
    }

    private static @Nullable Vector smallToDouble(
            Vector numbers, double power, boolean @Nullable [] nulls, int count, Scratch out) {
        if (!(numbers instanceof LongVector longs) || magnitude(longs.values(), count) >= EXACT_DOUBLE) {
            return null;
        }
        long[] values = longs.values();
        double[] result = out.doubles(count);
        for (int i = 0; i < count; i++) {
            result[i] = (double) values[i] / power;
        }
        return new DoubleVector(result, nulls);
    }

    /** No value is larger than this, and none is smaller than its complement. */
    private static long magnitude(long[] values, int count) {
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= values[i] ^ (values[i] >> 63);
        }
        return bits;
    }

    private static Kernel rescale(Cast cast, int exponent) {
        DataType from = cast.value().type();
        if (exponent == 0 && Coercion.alwaysFits(from, cast.type())) {
            return Lane.mayBeWide(from) && !Lane.mayBeWide(cast.type())
                    ? (arguments, _, count, _) -> Vectors.narrow(arguments[0], count)
                    : Kernel.IDENTITY;
        }
        if (exponent > 0 && exponent <= Lane.NARROW_DIGITS && Coercion.alwaysFits(from, cast.type())) {
            long factor = Int128.powerOfTen(exponent);
            if (Limits.largest(from) < Long.MAX_VALUE / factor || from == Primitive.BOOLEAN) {
                return Kernel.longs(value -> value * factor);
            }
        }
        Kernel general = Kernel.rows(cast, scaled(exponent, rounding(cast.type()), 1));
        long largest = Limits.largest(cast.type());
        return exponent != 0
                ? general
                : general.unless((arguments, nulls, count, _) ->
                        arguments[0] instanceof LongVector longs && magnitude(longs.values(), count) < largest
                                ? longs.withNulls(nulls)
                                : null);
    }

    /** Moves the point by {@code exponent} places, rounds, and multiplies by {@code factor}. */
    private static RowFunction scaled(int exponent, RoundingMode mode, long factor) {
        return row -> {
            Int128 value = row.unscaled(0);
            if (value.rescale(exponent, mode) && (factor == 1 || value.multiply(factor))) {
                row.set(value);
            } else {
                row.overflow();
            }
        };
    }

    private static RoundingMode rounding(DataType to) {
        return to instanceof DecimalType ? RoundingMode.HALF_UP : RoundingMode.DOWN;
    }

    private static RowFunction fromReal(DataType to) {
        return switch (to) {
            case Primitive.BOOLEAN -> row -> row.set(row.real(0) != 0);
            case Primitive.FLOAT, Primitive.DOUBLE -> row -> row.setReal(row.real(0));
            case DecimalType decimal ->
                row -> {
                    double unscaled = DoubleRounding.scaled(row.real(0), decimal.scale(), false);
                    if (!Double.isNaN(unscaled)) {
                        row.set((long) unscaled);
                    } else if (Double.isFinite(row.real(0))) {
                        row.set(BigDecimal.valueOf(row.real(0)));
                    } else {
                        row.setNull();
                    }
                };
            case Primitive.TIMESTAMP ->
                row -> {
                    if (Double.isFinite(row.real(0))) {
                        truncate(row, row.real(0) * Dates.MICROS_PER_SECOND);
                    } else {
                        row.reject(ErrorCode.CAST_INVALID_INPUT, "is not a point in time");
                    }
                };
            default -> row -> truncate(row, row.real(0));
        };
    }

    private static void truncate(Cursor row, double value) {
        // As in Spark, 2^63 passes for the largest long, which is the double that the largest long becomes.
        if (Math.abs(value) <= 0x1p63) {
            row.set((long) value);
        } else {
            row.overflow();
        }
    }

    private static RowFunction fromDatetime(Cast cast) {
        WallClock clock = new WallClock(cast.zone());
        DataType from = cast.value().type();
        DataType to = cast.type();
        if (from == Primitive.DATE) {
            return to == Primitive.TIMESTAMP
                    ? row -> row.set(clock.toInstant(Math.multiplyExact(row.integer(0), Dates.MICROS_PER_DAY)))
                    : row -> row.set(Math.multiplyExact(row.integer(0), Dates.MICROS_PER_DAY));
        }
        if (from == Primitive.TIMESTAMP_NTZ) {
            return to == Primitive.TIMESTAMP
                    ? row -> row.set(clock.toInstant(row.integer(0)))
                    : row -> row.set(Math.floorDiv(row.integer(0), Dates.MICROS_PER_DAY));
        }
        return switch (to) {
            case Primitive.DATE -> row -> row.set(clock.day(row.integer(0)));
            case Primitive.TIMESTAMP_NTZ -> row -> row.set(clock.toLocal(row.integer(0)));
            case Primitive.FLOAT, Primitive.DOUBLE -> row -> row.setReal(seconds(row));
            // Spark goes by way of a double, which shows in the last digits of far dates.
            case DecimalType _ -> row -> row.set(BigDecimal.valueOf(seconds(row)));
            default -> row -> row.set(Math.floorDiv(row.integer(0), Dates.MICROS_PER_SECOND));
        };
    }

    private static double seconds(Cursor row) {
        return (double) row.integer(0) / Dates.MICROS_PER_SECOND;
    }

    private static Kernel fromInterval(Cast cast, IntervalType from) {
        if (cast.type() instanceof IntervalType to) {
            long unit = Dates.length(to.end());
            return to.end() == Unit.SECOND ? Kernel.IDENTITY : Kernel.longs(value -> value - value % unit);
        }
        int scale = Limits.scale(cast.type());
        if (from.end() == Unit.SECOND) {
            return Kernel.rows(cast, scaled(scale - Dates.MICRO_DIGITS, rounding(cast.type()), 1));
        }
        long unit = Dates.length(from.end());
        return Kernel.rows(cast, row -> row.set(BigDecimal.valueOf(row.integer(0) / unit)));
    }
}
