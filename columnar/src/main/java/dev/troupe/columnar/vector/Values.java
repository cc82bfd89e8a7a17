package dev.troupe.columnar.vector;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Single values, for plans, statistics and the API's edge; never for a loop over rows. Inside the engine a value is a
 * {@code BigDecimal} of the type's scale for a decimal, and otherwise a {@code Long}, a {@code Double} or
 * {@link Bytes} according to its {@link Lane}. An array is a {@code List} of its elements, a struct one of its fields,
 * and a map one of its entries, each a list of a key and a value.
 */
public final class Values {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private Values() {}

    public static @Nullable Object get(Vector vector, int row, DataType type) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (vector) {
            case LongVector longs
            when type instanceof DecimalType decimal -> BigDecimal.valueOf(longs.values()[row], decimal.scale());
            case LongVector longs -> longs.values()[row];
            case DoubleVector doubles -> doubles.values()[row];
            case WideVector wide ->
                new BigDecimal(bigInteger(wide.highs()[row], wide.lows()[row]), ((DecimalType) type).scale());
            case BytesVector bytes ->
                new Bytes(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row]));
            case DictionaryVector coded -> get(coded.dictionary().entries(), coded.ids()[row], type);
            case ArrayVector arrays -> {
                DataType element = Lane.elementOf(type);
                yield list(arrays.length(row), i -> get(arrays.elements(), arrays.starts()[row] + i, element));
            }
            case StructVector structs ->
                list(
                        structs.fields().size(),
                        i -> get(
                                structs.field(i),
                                row,
                                ((StructType) type).field(i).dataType()));
        };
    }

    public static BigInteger bigInteger(long high, long low) {
        return new BigInteger(
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
    }

    /** Orders two values of one type as SQL does: NaN is the largest number, and -0.0 equals 0.0. */
    public static int compare(Object left, Object right) {
        return switch (left) {
            case Long number -> number.compareTo((Long) right);
            case Double number -> Double.compare(number + 0.0, (Double) right + 0.0);
            case BigDecimal number -> number.compareTo((BigDecimal) right);
            case List<?> parts ->
                Arrays.compare(parts.toArray(), ((List<?>) right).toArray(), Comparator.nullsFirst(Values::compare));
            default -> ((Bytes) left).compareTo((Bytes) right);
        };
    }

    /** The value as a {@link dev.troupe.Row} holds it. */
    public static @Nullable Object toExternal(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case ArrayType(DataType element) ->
                ((List<?>) value)
                        .stream().map(item -> toExternal(item, element)).toList();
            case MapType(DataType key, DataType mapped) -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (Object entry : (List<?>) value) {
                    map.put(toExternal(((List<?>) entry).get(0), key), toExternal(((List<?>) entry).get(1), mapped));
                }
                yield Collections.unmodifiableMap(map);
            }
            case StructType struct ->
                new Row(
                        struct,
                        list(
                                        struct.size(),
                                        i -> toExternal(
                                                ((List<?>) value).get(i),
                                                struct.field(i).dataType()))
                                .toArray());
            case DecimalType _ -> value;
            case CharType _ -> value.toString();
            case IntervalType interval ->
                interval.isYearMonth()
                        ? Period.ofMonths(Math.toIntExact((Long) value)).normalized()
                        : Duration.of((Long) value, ChronoUnit.MICROS);
            case Primitive primitive ->
                switch (primitive) {
                    case VOID, BIGINT, DOUBLE -> value;
                    case BOOLEAN -> (Long) value != 0;
                    case TINYINT -> ((Long) value).byteValue();
                    case SMALLINT -> ((Long) value).shortValue();
                    case INT -> ((Long) value).intValue();
                    case FLOAT -> ((Double) value).floatValue();
                    case STRING -> value.toString();
                    case BINARY -> ((Bytes) value).array().clone();
                    case DATE -> LocalDate.ofEpochDay((Long) value);
                    case TIMESTAMP -> instant((Long) value);
                    case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant((Long) value), ZoneOffset.UTC);
                };
        };
    }

    /** The reverse of {@link #toExternal}. The value must be one of {@code type}. */
    public static @Nullable Object fromExternal(@Nullable Object value, DataType type) {
        return switch (value) {
            case null -> null;
            case List<?> list ->
                list.stream()
                        .map(item -> fromExternal(item, Lane.elementOf(type)))
                        .toList();
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> Arrays.asList(
                                fromExternal(entry.getKey(), ((MapType) type).keyType()),
                                fromExternal(entry.getValue(), ((MapType) type).valueType())))
                        .toList();
            case Row row ->
                list(
                        row.size(),
                        i -> fromExternal(
                                row.get(i), ((StructType) type).field(i).dataType()));
            case Boolean flag -> flag ? 1L : 0L;
            case BigDecimal number -> number.setScale(((DecimalType) type).scale(), RoundingMode.HALF_UP);
            case Number number when type.isFloatingPoint() -> number.doubleValue();
            case Number number -> number.longValue();
            case String text -> Bytes.of(text);
            case byte[] bytes -> new Bytes(bytes.clone());
            case LocalDate date -> date.toEpochDay();
            case Instant instant -> micros(instant.getEpochSecond(), instant.getNano());
            case LocalDateTime time -> fromExternal(time.toInstant(ZoneOffset.UTC), type);
            case Period period -> period.toTotalMonths();
            case Duration duration -> micros(duration.toSeconds(), duration.toNanosPart());
            default -> throw new IllegalArgumentException(value.getClass() + " is not a value of " + type.sql());
        };
    }

    private static List<@Nullable Object> list(int size, IntFunction<@Nullable Object> part) {
        @Nullable Object[] parts = new Object[size];
        for (int i = 0; i < size; i++) {
            parts[i] = part.apply(i);
        }
        return Arrays.asList(parts);
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private static long micros(long seconds, int nanos) {
        // Counted from the next second when negative, so that the smallest value does not overflow on the way.
        long carry = seconds < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(seconds + carry, MICROS_PER_SECOND), nanos / 1000 - carry * MICROS_PER_SECOND);
        } catch (ArithmeticException e) {
            throw new TroupeException(
                    ErrorCode.DATETIME_OVERFLOW,
                    seconds + " seconds do not fit in a timestamp or an interval.",
                    Origin.UNKNOWN,
                    e);
        }
    }
}
