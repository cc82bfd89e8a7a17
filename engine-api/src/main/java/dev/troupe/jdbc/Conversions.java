package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.text.ValueText;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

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
            return type.cast(new SqlArray((List<?>) value, array.elementType(), zone));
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

    /** A program's value as one of the {@link Types} constant that it has named. */
    static Object toParameter(Object value, int sqlType) throws SQLException {
        try {
            return switch (sqlType) {
                case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                    value instanceof byte[] ? value : value.toString();
                case Types.DATE -> value instanceof String text ? Date.valueOf(text) : value;
                case Types.TIMESTAMP ->
                    value instanceof String text ? Timestamp.valueOf(text).toLocalDateTime() : value;
                default ->
                    Stream.<DataType>concat(Stream.of(Primitive.values()), Stream.of(new DecimalType(1, 0)))
                            .map(JdbcType::of)
                            .filter(type -> type.code() == (sqlType == Types.NUMERIC ? Types.DECIMAL : sqlType)
                                    && NUMBERS.containsKey(type.javaClass()))
                            .findFirst()
                            .map(type -> converted(value, type.javaClass(), ZoneOffset.UTC))
                            .orElse(value);
            };
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw Errors.of(new TroupeException(
                    ErrorCode.CAST_INVALID_INPUT,
                    "%s is no value of the JDBC type %d.".formatted(value, sqlType),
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
            case String text when type == Boolean.class && text.matches("(?i)true|false") -> Boolean.valueOf(text);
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
