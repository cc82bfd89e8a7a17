package dev.troupe.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Ends work whose outcome no longer matters. */
final class Statements {
    private Statements() {}

    static void cancel(@Nullable Statement statement) {
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException _) {
            // It has ended already.
        }
    }

    /** Rolls back first, since some drivers commit when they close. */
    static void discard(@Nullable Connection connection) {
        try (connection) {
            if (connection != null) {
                connection.rollback();
            }
        } catch (SQLException _) {
            // The database rolls back what a broken connection leaves.
        }
    }
}
