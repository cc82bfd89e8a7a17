package dev.troupe.spi;

import dev.troupe.config.Settings;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import dev.troupe.types.StructType;
import java.util.Map;

/** The engine's side of one session: its settings, its temporary views, and the way to run statements. Thread-safe. */
public interface Backend extends AutoCloseable {
    /**
     * Parses one statement.
     *
     * @param parameters by name, or for {@code ?} by position: "1", "2" and so on
     */
    Statement parse(String sql, Map<String, Expr.Literal> parameters);

    /** Fixes the temporary views that {@code relation} names to their present definitions. */
    Relation pin(Relation relation);

    /** Analyzes {@code relation}, and reports its first mistake if it has one. */
    StructType schema(Relation relation);

    /** Starts a statement and returns at once. Its failure, if any, comes out of the result. */
    Result execute(Statement statement);

    Settings settings();

    /** Cancels whatever the session is running, and releases all that it holds. */
    @Override
    void close();
}
