package dev.troupe.jdbc;

import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Describes the columns of a result. */
record ColumnsMetaData(StructType schema) implements ResultSetMetaData, Unwrappable {
    private static final int WIDEST_DISPLAY = 40;

    static StructField field(StructType schema, int column) throws SQLException {
        if (column < 1 || column > schema.size()) {
            throw new SQLException(
                    "The columns are numbered from 1 to %d, so there is no column %d.".formatted(schema.size(), column),
                    "07009");
        }
        return schema.field(column - 1);
    }

    @Override
    public int getColumnCount() {
        return schema.size();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return field(schema, column).name();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(schema, column).name();
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return type(column).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return JdbcType.name(field(schema, column).dataType());
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return type(column).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return type(column).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return type(column).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return isSigned(column)
                ? getPrecision(column) + 2
                : Math.clamp(getPrecision(column), "false".length(), WIDEST_DISPLAY);
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return field(schema, column).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return field(schema, column).dataType().isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return type(column).javaClass() == String.class;
    }

    @Override
    public boolean isSearchable(int column) {
        return true;
    }

    @Override
    public boolean isReadOnly(int column) {
        return true;
    }

    @Override
    public boolean isWritable(int column) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isCurrency(int column) {
        return false;
    }

    @Override
    public String getTableName(int column) {
        return "";
    }

    @Override
    public String getSchemaName(int column) {
        return "";
    }

    @Override
    public String getCatalogName(int column) {
        return "";
    }

    private JdbcType type(int column) throws SQLException {
        return JdbcType.of(field(schema, column).dataType());
    }
}
