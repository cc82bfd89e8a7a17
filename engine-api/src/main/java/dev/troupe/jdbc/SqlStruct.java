package dev.troupe.jdbc;

import dev.troupe.Row;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.Map;
import java.util.stream.IntStream;

/** A {@code STRUCT} value. Its attributes are of the classes that a {@link Row} holds. */
record SqlStruct(Row row, String text) implements Struct {
    @Override
    public String getSQLTypeName() {
        return row.schema().sql();
    }

    @Override
    public Object[] getAttributes() {
        return IntStream.range(0, row.size()).mapToObj(row::get).toArray();
    }

    @Override
    public Object[] getAttributes(Map<String, Class<?>> map) throws SQLException {
        throw Errors.unsupported("A type map");
    }

    @Override
    public String toString() {
        return text;
    }
}
