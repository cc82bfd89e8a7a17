package dev.troupe.storage.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A column of another database.
 *
 * @param own the type that holds its values as they are there. One that has no zone is {@code TIMESTAMP_NTZ}
 * @param type the type that it is read as
 * @param code its {@link Types} constant
 * @param comparable whether every row that we would find equal to a value, or in a range of other than text, is so there
 * @param rounds whether the user has chosen the type, and with it a decimal's scale
 */
public record RemoteColumn(String name, DataType own, DataType type, int code, boolean comparable, boolean rounds) {
    /** Spark's type for a number of no stated precision. */
    private static final DecimalType ANY_NUMBER = new DecimalType(DecimalType.MAX_PRECISION, 18);

    private static final int LONGEST_CHAR = 1 << 16;
    private static final Map<String, DataType> POSTGRES_ELEMENTS = Map.of(
            "_bool",
            Primitive.BOOLEAN,
            "_int2",
            Primitive.SMALLINT,
            "_int4",
            Primitive.INT,
            "_int8",
            Primitive.BIGINT,
            "_float4",
            Primitive.FLOAT,
            "_float8",
            Primitive.DOUBLE,
            "_bytea",
            Primitive.BINARY,
            "_date",
            Primitive.DATE,
            "_timestamp",
            Primitive.TIMESTAMP_NTZ,
            "_timestamptz",
            Primitive.TIMESTAMP);

    static List<RemoteColumn> of(ResultSetMetaData columns, Dialect dialect) throws SQLException {
        List<RemoteColumn> all = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            DataType own = typeOf(columns, i, dialect);
            boolean comparable = switch (own) {
                // Enums, UUIDs, CHAR and the like are read as text, but do not compare as that text does.
                case Primitive.STRING ->
                    columns.getColumnTypeName(i).matches(dialect.isPostgres() ? "text|varchar" : "(?i)n?varchar2?");
                case Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT ->
                    !columns.getColumnTypeName(i).equals("oid");
                case Primitive.BINARY -> false;
                // PostgreSQL too has NaN equal to itself and above all numbers.
                case Primitive _ -> dialect.isPostgres();
                case DecimalType _ -> true;
                case CharType _, IntervalType _, ArrayType _, MapType _, StructType _ -> false;
            };
            all.add(new RemoteColumn(columns.getColumnLabel(i), own, own, columns.getColumnType(i), comparable, false));
        }
        return all;
    }

    /** As Spark reads a timestamp that has no zone, unless told otherwise. */
    RemoteColumn inSessionZone() {
        DataType zoned = own == Primitive.TIMESTAMP_NTZ
                ? Primitive.TIMESTAMP
                : own.equals(new ArrayType(Primitive.TIMESTAMP_NTZ)) ? new ArrayType(Primitive.TIMESTAMP) : own;
        return new RemoteColumn(name, own, zoned, code, comparable, rounds);
    }

    RemoteColumn readAs(DataType chosen) {
        return new RemoteColumn(
                name, own, chosen, code, comparable && chosen.equals(type) && !(chosen instanceof DecimalType), true);
    }

    /** The column of this name, in the same case if there is one. */
    static RemoteColumn named(String name, List<RemoteColumn> columns) {
        return Stream.concat(
                        columns.stream().filter(column -> column.name.equals(name)),
                        columns.stream().filter(column -> column.name.equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "The database's table has no column `%s`.%s"
                                .formatted(
                                        name,
                                        Suggestions.didYouMean(
                                                name,
                                                columns.stream()
                                                        .map(RemoteColumn::name)
                                                        .toList()))));
    }

    private static DataType typeOf(ResultSetMetaData columns, int i, Dialect dialect) throws SQLException {
        String name = columns.getColumnTypeName(i);
        int precision = columns.getPrecision(i);
        return switch (columns.getColumnType(i)) {
            case Types.BOOLEAN -> Primitive.BOOLEAN;
            case Types.BIT ->
                precision > 1 || (dialect.isPostgres() && !name.equals("bool")) ? Primitive.STRING : Primitive.BOOLEAN;
            case Types.TINYINT -> Primitive.SMALLINT;
            case Types.SMALLINT -> columns.isSigned(i) ? Primitive.SMALLINT : Primitive.INT;
            case Types.INTEGER -> columns.isSigned(i) ? Primitive.INT : Primitive.BIGINT;
            case Types.BIGINT -> columns.isSigned(i) ? Primitive.BIGINT : new DecimalType(20, 0);
            case Types.REAL -> Primitive.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> name.equals("money") ? Primitive.STRING : Primitive.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL -> decimal(precision, columns.getScale(i));
            case Types.CHAR, Types.NCHAR ->
                precision > 0 && precision <= LONGEST_CHAR ? new CharType(precision, false) : Primitive.STRING;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Primitive.BINARY;
            case Types.DATE -> Primitive.DATE;
            case Types.TIMESTAMP -> name.equals("timestamptz") ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Primitive.TIMESTAMP;
            case Types.ARRAY ->
                !dialect.isPostgres()
                        ? Primitive.STRING
                        : new ArrayType(
                                name.equals("_numeric")
                                        ? decimal(precision, columns.getScale(i))
                                        : POSTGRES_ELEMENTS.getOrDefault(name, Primitive.STRING));
            default -> Primitive.STRING;
        };
    }

    private static DecimalType decimal(int precision, int scale) {
        return precision > 0 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision
                ? new DecimalType(precision, scale)
                : precision > 0 && scale >= 0 && scale < ANY_NUMBER.scale()
                        ? new DecimalType(DecimalType.MAX_PRECISION, scale)
                        : ANY_NUMBER;
    }
}
