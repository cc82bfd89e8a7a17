package dev.troupe.optimizer.sql;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Statement;
import dev.troupe.types.DataType;
import java.util.Map;

/** Parses SQL. Thread-safe. Text past one of the limits here is refused with {@code LIMIT_EXCEEDED}. */
public final class SqlParser {
    /** The most characters in a statement. */
    public static final int MAX_LENGTH = 4 << 20;

    /** The most parentheses that may be open at once. */
    public static final int MAX_PARENTHESES = 100;

    /** The most operators that may stand one on top of another. Lists, and chains of AND, OR or UNION, count as one. */
    public static final int MAX_DEPTH = 500;

    private SqlParser() {}

    /**
     * Parses one statement, which may end in a semicolon.
     *
     * @param parameters by name, or for {@code ?} by position: "1", "2" and so on
     */
    public static Statement statement(String sql, Map<String, Expr.Literal> parameters) {
        Source source = new Source(sql, parameters);
        return new StatementReader(source)
                .statement(source.parser().wholeStatement().statement());
    }

    /** Parses an entry of a select list: a star, or an expression that may have an alias. */
    public static Expr expression(String sql) {
        Source source = new Source(sql, Map.of());
        return new QueryReader(source).item(source.parser().wholeItem().item());
    }

    /** Parses the text of an interval, such as {@code 1 hour 30 minutes}. */
    public static Expr.Literal interval(String text) {
        return Intervals.amounts(text);
    }

    /** Parses a type such as {@code decimal(10,2)}. */
    public static DataType type(String sql) {
        Source source = new Source(sql, Map.of());
        return TypeReader.type(source.parser().wholeType().type(), source);
    }
}
