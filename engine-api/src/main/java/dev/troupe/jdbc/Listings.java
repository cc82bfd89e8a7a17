package dev.troupe.jdbc;

import dev.troupe.Row;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the results of metadata calls. */
final class Listings {
    private static final Pattern NUMBER = Pattern.compile(
            "DATA_TYPE|SQL_DATA_TYPE|SOURCE_DATA_TYPE|BASE_TYPE|COLUMN_TYPE|PROCEDURE_TYPE|FUNCTION_TYPE|TYPE|SQL_DATETIME_SUB|NULLABLE|SEARCHABLE|PRECISION|DEFERRABILITY|CARDINALITY|PAGES|SCOPE|PSEUDO_COLUMN|MAX_LEN|.*(SIZE|LENGTH|DIGITS|RADIX|POSITION|SEQ|RULE|SCALE)");
    private static final Set<String> FLAGS =
            Set.of("CASE_SENSITIVE", "UNSIGNED_ATTRIBUTE", "FIXED_PREC_SCALE", "AUTO_INCREMENT", "NON_UNIQUE");

    private Listings() {}

    /** A result with the columns that {@code names} lists between spaces, whose types JDBC fixes by their names. */
    static ResultSet of(String names, List<Row> rows) throws SQLException {
        StructType schema = new StructType(Stream.of(names.split(" ", -1))
                .map(name -> new StructField(
                        name,
                        FLAGS.contains(name)
                                ? Primitive.BOOLEAN
                                : NUMBER.matcher(name).matches() ? Primitive.INT : Primitive.STRING))
                .toList());
        return new TroupeResultSet(null, schema, new ArrayDeque<>(rows)::poll, 0, ZoneOffset.UTC);
    }

    static ResultSet empty(String names) throws SQLException {
        return of(names, List.of());
    }
}
