package dev.troupe.jdbc;

import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Period;
import java.util.Map;

/** How JDBC describes one of Troupe's types. */
record JdbcType(int code, Class<?> javaClass, int precision, int scale) {
    private static final int MICRO_DIGITS = 6;

    static JdbcType of(DataType type) {
        return switch (type) {
            case DecimalType(int precision, int scale) ->
                new JdbcType(Types.DECIMAL, BigDecimal.class, precision, scale);
            case CharType(int length, boolean varying) ->
                new JdbcType(varying ? Types.VARCHAR : Types.CHAR, String.class, length, 0);
            case IntervalType interval ->
                new JdbcType(Types.OTHER, interval.isYearMonth() ? Period.class : Duration.class, 0, 0);
            case ArrayType _ -> new JdbcType(Types.ARRAY, Array.class, 0, 0);
            case MapType _ -> new JdbcType(Types.JAVA_OBJECT, Map.class, 0, 0);
            case StructType _ -> new JdbcType(Types.STRUCT, Struct.class, 0, 0);
            case Primitive primitive ->
                switch (primitive) {
                    case VOID -> new JdbcType(Types.NULL, Object.class, 0, 0);
                    case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0);
                    case TINYINT -> new JdbcType(Types.TINYINT, Byte.class, 3, 0);
                    case SMALLINT -> new JdbcType(Types.SMALLINT, Short.class, 5, 0);
                    case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0);
                    case BIGINT -> new JdbcType(Types.BIGINT, Long.class, 19, 0);
                    case FLOAT -> new JdbcType(Types.REAL, Float.class, 7, 0);
                    case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 15, 0);
                    case STRING -> new JdbcType(Types.VARCHAR, String.class, Integer.MAX_VALUE, 0);
                    case BINARY -> new JdbcType(Types.VARBINARY, byte[].class, Integer.MAX_VALUE, 0);
                    case DATE -> new JdbcType(Types.DATE, Date.class, 10, 0);
                    case TIMESTAMP, TIMESTAMP_NTZ -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, MICRO_DIGITS);
                };
        };
    }

    /** The type's name without its parameters. */
    static String name(DataType type) {
        return type.sql().replaceFirst("(?s)[(<].*", "");
    }
}
