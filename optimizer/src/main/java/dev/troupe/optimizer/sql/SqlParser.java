package dev.troupe.optimizer.sql;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Statement;
import dev.troupe.types.DataType;
import java.util.Map;

/** Parses SQL. Thread-safe. */
public final class SqlParser {
    private SqlParser() {}

    /**
     * Parses one statement, which may end in a semicolon.
     *
     * @param parameters by name, or for {@code ?} by position: "1", "2" and so on
     */
    public static Statement statement(String sql, Map<String, Expr.Literal> parameters) {
        throw new UnsupportedOperationException();
    }

    /** Parses a type such as {@code decimal(10,2)}. */
    public static DataType type(String sql) {
        throw new UnsupportedOperationException();
    }
}
