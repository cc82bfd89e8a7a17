package dev.troupe.storage.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;

/** SQL for a {@code WHERE} clause, with a value for each {@code ?} in it. */
public record Condition(String sql, List<Object> values) {
    static final Condition ALWAYS = new Condition("1 = 1", List.of());
    static final Condition NEVER = new Condition("1 = 0", List.of());

    static Condition of(String sql, Object... values) {
        return new Condition(sql, List.of(values));
    }

    static Condition all(List<Condition> terms) {
        return joined(terms, "AND", ALWAYS);
    }

    static Condition any(List<Condition> terms) {
        return joined(terms, "OR", NEVER);
    }

    void bind(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(
                    i + 1, values.get(i) instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : values.get(i));
        }
    }

    private static Condition joined(List<Condition> terms, String word, Condition neutral) {
        List<Condition> kept =
                terms.stream().filter(term -> !term.equals(neutral)).toList();
        if (kept.size() < 2) {
            return kept.isEmpty() ? neutral : kept.getFirst();
        }
        return new Condition(
                kept.stream().map(Condition::sql).collect(Collectors.joining(") " + word + " (", "(", ")")),
                kept.stream().flatMap(term -> term.values.stream()).toList());
    }
}
