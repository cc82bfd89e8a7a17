package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives SQL types to the values that a program passes in. */
public final class JavaValues {
    private JavaValues() {}

    static Expr.Literal literal(@Nullable Object value) {
        return switch (value) {
            case null -> new Expr.Literal(null, Primitive.VOID);
            case Boolean _ -> new Expr.Literal(value, Primitive.BOOLEAN);
            case Byte _ -> new Expr.Literal(value, Primitive.TINYINT);
            case Short _ -> new Expr.Literal(value, Primitive.SMALLINT);
            case Integer _ -> new Expr.Literal(value, Primitive.INT);
            case Long _ -> new Expr.Literal(value, Primitive.BIGINT);
            case Float _ -> new Expr.Literal(value, Primitive.FLOAT);
            case Double _ -> new Expr.Literal(value, Primitive.DOUBLE);
            case BigDecimal number -> decimal(number);
            case BigInteger number -> decimal(new BigDecimal(number));
            case String _, Character _, UUID _ -> new Expr.Literal(value.toString(), Primitive.STRING);
            case Enum<?> constant -> new Expr.Literal(constant.name(), Primitive.STRING);
            case Column column when column.expr() instanceof Expr.Literal constant -> constant;
            case OffsetDateTime time -> new Expr.Literal(time.toInstant(), Primitive.TIMESTAMP);
            case ZonedDateTime time -> new Expr.Literal(time.toInstant(), Primitive.TIMESTAMP);
            case byte[] bytes -> new Expr.Literal(bytes.clone(), Primitive.BINARY);
            case LocalDate date -> date(date);
            case Date date -> date(date.toLocalDate());
            case Instant _ -> new Expr.Literal(value, Primitive.TIMESTAMP);
            case Timestamp timestamp -> new Expr.Literal(timestamp.toInstant(), Primitive.TIMESTAMP);
            case LocalDateTime _ -> new Expr.Literal(value, Primitive.TIMESTAMP_NTZ);
            case Period period
            when period.equals(period.withDays(0)) -> new Expr.Literal(value, IntervalType.YEAR_TO_MONTH);
            case Period _ ->
                throw mismatch(
                        "A Period is an interval of months, and " + value + " has days. Use a Duration for those.");
            case Duration _ -> new Expr.Literal(value, IntervalType.DAY_TO_SECOND);
            default -> {
                DataType type = NestedValues.typeOf(value);
                if (type == null) {
                    throw mismatch("A " + value.getClass().getName() + " is not a SQL value.");
                }
                yield new Expr.Literal(checked(value, new StructField("value", type)), type);
            }
        };
    }

    /** The row under {@code schema}, with each value known to be one of its column's type. */
    static Row checked(Row row, StructType schema) {
        if (row.size() != schema.size()) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "The row %s has %d values, but the schema has %d columns."
                            .formatted(row, row.size(), schema.size()),
                    Origin.caller());
        }
        @Nullable Object[] values = new Object[row.size()];
        Arrays.setAll(values, i -> checked(row.get(i), schema.field(i)));
        return new Row(schema, values);
    }

    /** The value as a {@link Row} holds it, once it is known to be one of the field's type. */
    public static @Nullable Object checked(@Nullable Object given, StructField field) {
        if (given != null && field.dataType() instanceof Primitive type && isPlain(given, type)) {
            return given;
        }
        Object nested = given == null || !field.dataType().isNested() ? null : NestedValues.checked(given, field);
        if (nested != null) {
            return nested;
        }
        if (given instanceof BigDecimal number
                && number.scale() > DecimalType.MAX_PRECISION / 2
                && field.dataType() instanceof DecimalType type
                && number.scale() > type.scale()) {
            // A quotient may have more digits than any DECIMAL, and still fit once it is rounded.
            boolean vanishes = number.scale() - (long) number.precision() > type.scale();
            return checked(vanishes ? BigDecimal.ZERO : number.setScale(type.scale(), RoundingMode.HALF_UP), field);
        }
        Expr.Literal literal = literal(given);
        Object value = literal.value();
        if (value instanceof BigDecimal number && field.dataType() instanceof DecimalType(int precision, int scale)) {
            BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
            if (rounded.precision() <= precision) {
                return rounded;
            }
        } else if (value == null ? field.nullable() : fits(literal.type(), field.dataType())) {
            return value;
        }
        throw mismatch("The column `%s` is %s%s, and cannot hold the %s %s."
                .formatted(
                        field.name(),
                        field.dataType().sql(),
                        field.nullable() ? "" : " NOT NULL",
                        literal.type().sql(),
                        value));
    }

    /** Whether the value needs no further look. Most do not, and users' functions return one for each row. */
    private static boolean isPlain(Object value, Primitive type) {
        return type != Primitive.DATE && type != Primitive.BINARY && value.getClass() == JavaTypes.classOf(type);
    }

    private static boolean fits(DataType value, DataType column) {
        return (value instanceof IntervalType given && column instanceof IntervalType wanted)
                ? given.isYearMonth() == wanted.isYearMonth()
                : value.equals(column);
    }

    private static Expr.Literal date(LocalDate date) {
        if (date.toEpochDay() != (int) date.toEpochDay()) {
            throw new TroupeException(
                    ErrorCode.DATETIME_OVERFLOW, date + " is outside the range of DATE.", Origin.caller());
        }
        return new Expr.Literal(date, Primitive.DATE);
    }

    private static Expr.Literal decimal(BigDecimal number) {
        long digits = Math.max(number.scale(), number.precision() - (long) Math.min(0, number.scale()));
        if (digits > DecimalType.MAX_PRECISION) {
            throw new TroupeException(
                    ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE, number + " has more than 38 digits.", Origin.caller());
        }
        int scale = Math.max(0, number.scale());
        return new Expr.Literal(number.setScale(scale, RoundingMode.UNNECESSARY), new DecimalType((int) digits, scale));
    }

    private static TroupeException mismatch(String problem) {
        return new TroupeException(ErrorCode.DATATYPE_MISMATCH, problem, Origin.caller());
    }
}
