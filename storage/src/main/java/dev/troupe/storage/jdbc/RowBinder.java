package dev.troupe.storage.jdbc;

import dev.troupe.Row;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;

/** Binds the values of rows for the columns that they go to. */
record RowBinder(StructType schema, List<RemoteColumn> targets, Dialect dialect, ZoneId zone) {
    void bind(Row row, PreparedStatement insert) throws SQLException {
        for (int i = 0; i < targets.size(); i++) {
            RemoteColumn target = targets.get(i);
            switch (row.get(i)) {
                // With no type stated, PostgreSQL takes the column's, so that text can go into JSON, UUIDs and enums.
                case null -> insert.setNull(i + 1, dialect.isPostgres() ? Types.OTHER : target.code());
                case String text when dialect.isPostgres() -> insert.setObject(i + 1, text, Types.OTHER);
                case List<?> elements -> {
                    String type = dialect.typeOf(((ArrayType) schema.field(i).dataType()).elementType())
                            .orElseThrow();
                    DataType own = target.own() instanceof ArrayType(DataType element) ? element : target.own();
                    insert.setArray(
                            i + 1,
                            insert.getConnection()
                                    .createArrayOf(
                                            own == Primitive.TIMESTAMP_NTZ
                                                    ? "timestamp"
                                                    : type.toLowerCase(Locale.ROOT)
                                                            .replaceFirst("\\(.*", ""),
                                            elements.stream()
                                                    .map(element -> element == null ? null : plain(element, own))
                                                    .toArray()));
                }
                case Object value -> insert.setObject(i + 1, plain(value, target.own()));
            }
        }
    }

    /** The session's zone, and never the JVM's, stands between a clock and an instant. */
    private Object plain(Object value, DataType target) {
        return switch (value) {
            case Instant instant ->
                target == Primitive.TIMESTAMP
                        ? instant.atOffset(ZoneOffset.UTC)
                        : LocalDateTime.ofInstant(instant, zone);
            case LocalDateTime time
            when target == Primitive.TIMESTAMP -> time.atZone(zone).toOffsetDateTime();
            case LocalDate date
            when target == Primitive.TIMESTAMP -> date.atStartOfDay(zone).toOffsetDateTime();
            default -> value;
        };
    }
}
