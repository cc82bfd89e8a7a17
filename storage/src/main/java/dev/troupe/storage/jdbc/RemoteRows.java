package dev.troupe.storage.jdbc;

import java.util.List;

/**
 * A table or a query of another database: plain data.
 *
 * @param name what plans and errors call it
 * @param from what follows {@code FROM}
 */
public record RemoteRows(Database database, Dialect dialect, String name, String from, List<RemoteColumn> columns) {
    String select(String items, Condition condition) {
        return "%s SELECT %s FROM %s WHERE %s"
                .formatted(database.options().text("prepareQuery", ""), items, from, condition.sql())
                .strip();
    }
}
