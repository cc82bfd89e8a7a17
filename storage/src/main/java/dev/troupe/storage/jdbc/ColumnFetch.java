package dev.troupe.storage.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.LongBuilder;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a column's values out of a cursor. One that its type cannot hold is an error. */
record ColumnFetch(RemoteColumn column, ZoneId zone) {
    /** Appends the value at position {@code at} of the cursor's row. */
    void append(ResultSet row, int at, VectorBuilder out) throws SQLException {
        if (column.own().isIntegral() && column.type().equals(column.own())) {
            long value = row.getLong(at);
            if (row.wasNull()) {
                out.appendNull();
            } else {
                ((LongBuilder) out).appendLong(value);
            }
        } else {
            out.appendValue(Values.fromExternal(read(row, at, column.type(), column.own()), column.type()));
        }
    }

    private @Nullable Object read(ResultSet row, int at, DataType type, DataType own) throws SQLException {
        try {
            Object value = switch (type) {
                case Primitive.BOOLEAN -> row.getBoolean(at);
                case Primitive.TINYINT -> whole(row, at).byteValueExact();
                case Primitive.SMALLINT -> whole(row, at).shortValueExact();
                case Primitive.INT -> whole(row, at).intValueExact();
                case Primitive.BIGINT -> whole(row, at).longValueExact();
                case Primitive.FLOAT -> row.getFloat(at);
                case Primitive.DOUBLE -> row.getDouble(at);
                case Primitive.STRING -> row.getString(at);
                case Primitive.BINARY -> row.getBytes(at);
                case Primitive.DATE -> date(row.getObject(at, LocalDate.class));
                case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> time(row, at, type, own);
                case DecimalType decimal -> decimal(row.getBigDecimal(at), decimal);
                case CharType text -> padded(row.getString(at), text);
                case ArrayType(DataType element)
                when own instanceof ArrayType(DataType ownElement) -> {
                    Array array = row.getArray(at);
                    yield array == null ? null : elements(array, element, ownElement);
                }
                case Primitive.VOID -> throw unreadable(type);
                case ArrayType _, MapType _, StructType _, IntervalType _ -> throw unreadable(type);
            };
            return row.wasNull() ? null : value;
        } catch (ArithmeticException _) {
            throw new TroupeException(
                    ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE,
                    "The value %s of `%s` does not fit in %s. Choose another type with the option `customSchema`."
                            .formatted(row.getString(at), column.name(), type.sql()));
        }
    }

    private List<@Nullable Object> elements(Array array, DataType type, DataType own) throws SQLException {
        List<@Nullable Object> elements = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            while (rows.next()) {
                elements.add(read(rows, 2, type, own));
            }
        }
        return elements;
    }

    private @Nullable Object time(ResultSet row, int at, DataType type, DataType own) throws SQLException {
        if (own == Primitive.TIMESTAMP) {
            OffsetDateTime time = row.getObject(at, OffsetDateTime.class);
            return time == null
                    ? null
                    : type == Primitive.TIMESTAMP ? time.toInstant() : LocalDateTime.ofInstant(time.toInstant(), zone);
        }
        LocalDateTime time = row.getObject(at, LocalDateTime.class);
        return time == null || type == Primitive.TIMESTAMP_NTZ
                ? time
                : time.atZone(zone).toInstant();
    }

    private @Nullable BigDecimal decimal(@Nullable BigDecimal number, DecimalType type) {
        BigDecimal scaled = number == null
                ? null
                : number.setScale(type.scale(), column.rounds() ? RoundingMode.HALF_UP : RoundingMode.UNNECESSARY);
        if (scaled != null && scaled.precision() > type.precision()) {
            throw new ArithmeticException();
        }
        return scaled;
    }

    private static BigDecimal whole(ResultSet row, int at) throws SQLException {
        return Objects.requireNonNullElse(row.getBigDecimal(at), BigDecimal.ZERO);
    }

    /** PostgreSQL's {@code infinity} comes as the last day that Java has. */
    private static @Nullable LocalDate date(@Nullable LocalDate date) {
        if (date != null && Math.abs(date.toEpochDay()) > Integer.MAX_VALUE) {
            throw new ArithmeticException();
        }
        return date;
    }

    /** Some databases leave out the spaces that our comparisons of {@code CHAR} count on. */
    private static @Nullable String padded(@Nullable String text, CharType type) {
        return text == null || type.varying()
                ? text
                : text + " ".repeat(Math.max(0, type.length() - text.codePointCount(0, text.length())));
    }

    private TroupeException unreadable(DataType type) {
        return new TroupeException(
                ErrorCode.UNSUPPORTED_FEATURE,
                "`%s` cannot be read as %s through JDBC.".formatted(column.name(), type.sql()));
    }
}
