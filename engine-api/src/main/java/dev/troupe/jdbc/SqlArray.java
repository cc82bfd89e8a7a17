package dev.troupe.jdbc;

import dev.troupe.types.DataType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** An {@code ARRAY} value. Its elements are of the classes that a {@link dev.troupe.Row} holds. */
record SqlArray(List<?> elements, DataType elementType, String text) implements Array {
    @Override
    public String getBaseTypeName() {
        return JdbcType.name(elementType);
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(elementType).code();
    }

    @Override
    public Object getArray() {
        return elements.toArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        if (index < 1 || index > elements.size() + 1L || count < 0) {
            throw new SQLException("The array has " + elements.size() + " elements, which count from 1.", "22003");
        }
        return elements.stream().skip(index - 1).limit(count).toArray();
    }

    @Override
    public Object getArray(Map<String, Class<?>> map) throws SQLException {
        throw Errors.unsupported("A type map");
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> map) throws SQLException {
        throw Errors.unsupported("A type map");
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        throw Errors.unsupported("Array.getResultSet");
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public void free() {
        // It holds nothing but its elements.
    }

    @Override
    public String toString() {
        return text;
    }
}
