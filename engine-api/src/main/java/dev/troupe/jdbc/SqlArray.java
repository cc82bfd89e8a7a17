package dev.troupe.jdbc;

import dev.troupe.Row;
import dev.troupe.RowFactory;
import dev.troupe.text.ValueText;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An {@code ARRAY} value. Its elements are of the classes that a {@link dev.troupe.Row} holds. */
record SqlArray(List<?> elements, DataType elementType, ZoneId zone) implements Array {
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
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        Object[] slice = (Object[]) getArray(index, count);
        List<Row> rows = IntStream.range(0, slice.length)
                .mapToObj(i -> RowFactory.create(index + i, slice[i]))
                .toList();
        return new TroupeResultSet(
                null,
                StructType.of(new StructField("INDEX", Primitive.BIGINT), new StructField("VALUE", elementType)),
                new ArrayDeque<>(rows)::poll,
                0,
                zone);
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getResultSet(index, count);
    }

    @Override
    public void free() {
        // It holds nothing but its elements.
    }

    @Override
    public String toString() {
        return ValueText.of(elements, new ArrayType(elementType), zone);
    }
}
