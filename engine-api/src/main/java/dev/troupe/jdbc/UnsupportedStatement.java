package dev.troupe.jdbc;

import java.sql.SQLException;
import java.sql.Statement;

/** What a statement cannot do: chosen generated keys, cursors and cut-off values. */
abstract class UnsupportedStatement implements Statement, Unwrappable {

    @Override
    public void setMaxFieldSize(int max) throws SQLException {
        throw Errors.unsupported("setMaxFieldSize");
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        throw Errors.unsupported("setCursorName");
    }

    @Override
    public int executeUpdate(String sql, int[] columnIndexes) throws SQLException {
        throw Errors.unsupported("executeUpdate");
    }

    @Override
    public int executeUpdate(String sql, String[] columnNames) throws SQLException {
        throw Errors.unsupported("executeUpdate");
    }

    @Override
    public boolean execute(String sql, int[] columnIndexes) throws SQLException {
        throw Errors.unsupported("execute");
    }

    @Override
    public boolean execute(String sql, String[] columnNames) throws SQLException {
        throw Errors.unsupported("execute");
    }
}
