package dev.troupe.storage.jdbc;

import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How to write SQL for a database.
 *
 * @param isPostgres whether more is known of it than JDBC tells
 */
public record Dialect(String quote, boolean isPostgres) {
    static Dialect of(Connection connection) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        return new Dialect(
                about.getIdentifierQuoteString().strip(),
                about.getDatabaseProductName().equals("PostgreSQL"));
    }

    String quoted(String name) {
        return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
    }

    String quoted(List<String> names) {
        return names.stream().map(this::quoted).collect(Collectors.joining(", "));
    }

    /** The type to create a column with; empty if there is none. */
    Optional<String> typeOf(DataType type) {
        return Optional.ofNullable(
                switch (type) {
                    case DecimalType _, CharType _ -> type.sql();
                    case ArrayType(DataType element)
                    when isPostgres && !element.isNested() && element != Primitive.BINARY ->
                        typeOf(element).map(name -> name + "[]").orElse(null);
                    case ArrayType _, MapType _, StructType _, IntervalType _ -> null;
                    case Primitive primitive ->
                        switch (primitive) {
                            case VOID -> null;
                            case BOOLEAN, SMALLINT, BIGINT, DATE -> primitive.sql();
                            case TINYINT -> "SMALLINT";
                            case INT -> "INTEGER";
                            case FLOAT -> "REAL";
                            case DOUBLE -> "DOUBLE PRECISION";
                            case STRING -> "TEXT";
                            case BINARY -> isPostgres ? "BYTEA" : "BLOB";
                            case TIMESTAMP -> isPostgres ? "TIMESTAMPTZ" : "TIMESTAMP";
                            case TIMESTAMP_NTZ -> "TIMESTAMP";
                        };
                });
    }
}
