package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.text.ValueText;
import dev.troupe.types.ArrayType;
import dev.troupe.types.StructField;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives a result's value as the class that a getter asks for. A number that does not fit is an error, never wrapped. */
final class Conversions {
    private static final Map<Class<?>, Function<BigDecimal, Object>> NUMBERS = Map.of(
            BigDecimal.class, number -> number,
            Boolean.class, number -> number.signum() != 0,
            Byte.class, number -> number.toBigInteger().byteValueExact(),
            Short.class, number -> number.toBigInteger().shortValueExact(),
            Integer.class, number -> number.toBigInteger().intValueExact(),
            Long.class, number -> number.toBigInteger().longValueExact(),
            Float.class, BigDecimal::floatValue,
            Double.class, BigDecimal::doubleValue);

    private Conversions() {}

    static <T> T convert(Object value, StructField field, Class<T> type, ZoneId zone) throws SQLException {
        if (type.isInstance(value)) {
            return type.cast(value);
        }
        if (type == Array.class && field.dataType() instanceof ArrayType array) {
            return type.cast(new SqlArray((List<?>) value, array.elementType(), ValueText.of(value, array, zone)));
        }
        if (type == Struct.class && value instanceof Row row) {
            return type.cast(new SqlStruct(row, ValueText.of(row, field.dataType(), zone)));
        }
        try {
            return type.cast(
                    type == String.class ? ValueText.of(value, field.dataType(), zone) : converted(value, type, zone));
        } catch (ArithmeticException | ClassCastException | NumberFormatException e) {
            throw Errors.of(new TroupeException(
                    ErrorCode.CAST_INVALID_INPUT,
                    "The %s value %s of `%s` cannot be read as %s."
                            .formatted(
                                    field.dataType().sql(),
                                    ValueText.of(value, field.dataType(), zone),
                                    field.name(),
                                    type.getSimpleName()),
                    Origin.UNKNOWN,
                    e));
        }
    }

    /** The value as {@code type} if there is a way, and otherwise as some other class. */
    private static Object converted(Object value, Class<?> type, ZoneId zone) {
        Function<BigDecimal, Object> fromNumber = NUMBERS.get(type);
        return switch (value) {
            case Number number when type == Double.class -> number.doubleValue();
            case Number number when type == Float.class -> number.floatValue();
            case Number _, String _
            when fromNumber != null ->
                fromNumber.apply(new BigDecimal(value.toString().strip()));
            case Boolean flag when fromNumber != null -> fromNumber.apply(flag ? BigDecimal.ONE : BigDecimal.ZERO);
            case Instant instant when type == Timestamp.class -> Timestamp.from(instant);
            case Instant instant when type == OffsetDateTime.class -> OffsetDateTime.ofInstant(instant, zone);
            case Instant instant -> converted(LocalDateTime.ofInstant(instant, zone), type, zone);
            case LocalDate date -> converted(date.atStartOfDay(), type, zone);
            case LocalDateTime time when type == Timestamp.class -> Timestamp.valueOf(time);
            case LocalDateTime time when type == Date.class -> Date.valueOf(time.toLocalDate());
            case LocalDateTime time when type == LocalDate.class -> time.toLocalDate();
            default -> value;
        };
    }
}
