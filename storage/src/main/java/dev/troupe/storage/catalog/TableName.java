package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A table's place in the warehouse. Both parts are in lower case, and safe to use as names of directories. */
record TableName(String schema, String table) {
    static final String DEFAULT_SCHEMA = "default";

    private static final int LONGEST = 128;
    private static final Pattern VALID = Pattern.compile("[A-Za-z0-9_]{1," + LONGEST + "}");

    /** The name that a user wrote; empty if no table can have it. */
    static Optional<TableName> find(List<String> parts) {
        return inDefaultSchema(parts) && VALID.matcher(parts.getLast()).matches()
                ? Optional.of(new TableName(DEFAULT_SCHEMA, parts.getLast().toLowerCase(Locale.ROOT)))
                : Optional.empty();
    }

    /** The name that a user wrote for a new table. */
    static TableName require(List<String> parts) {
        if (!inDefaultSchema(parts)) {
            throw new TroupeException(
                    ErrorCode.SCHEMA_NOT_FOUND,
                    "There is no schema `%s`. Tables live in `%s`."
                            .formatted(String.join(".", parts.subList(0, parts.size() - 1)), DEFAULT_SCHEMA));
        }
        return find(parts)
                .orElseThrow(() -> new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "`%s` cannot name a table. Use up to %d ASCII letters, digits and underscores."
                                .formatted(parts.getLast(), LONGEST)));
    }

    private static boolean inDefaultSchema(List<String> parts) {
        return parts.size() == 1 || (parts.size() == 2 && parts.getFirst().equalsIgnoreCase(DEFAULT_SCHEMA));
    }
}
