package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns Troupe's failures into JDBC's. */
final class Errors {
    private Errors() {}

    static <T extends @Nullable Object> T translated(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (TroupeException e) {
            throw of(e);
        }
    }

    static SQLException of(TroupeException failure) {
        String message = failure.getMessage();
        String state = failure.sqlState();
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state, failure);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, failure);
            case "22" -> new SQLDataException(message, state, failure);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state, failure);
            case "42" -> new SQLSyntaxErrorException(message, state, failure);
            default -> new SQLException(message, state, failure);
        };
    }

    static SQLFeatureNotSupportedException unsupported(String what) {
        return new SQLFeatureNotSupportedException(
                "Troupe's driver does not support " + what + ".", ErrorCode.UNSUPPORTED_FEATURE.sqlState());
    }

    static void requireOpen(boolean closed, String what) throws SQLException {
        if (closed) {
            throw new SQLException("The " + what + " is closed.", ErrorCode.SESSION_CLOSED.sqlState());
        }
    }
}
