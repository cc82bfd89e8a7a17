package dev.troupe.storage.catalog;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The place of a table or a view in the catalog. Both parts are in lower case. */
public record TableName(String schema, String table) implements Comparable<TableName> {
    public static final String DEFAULT_SCHEMA = "default";

    /** What Spark calls its catalog, and its users may write before a schema. */
    public static final String CATALOG = "spark_catalog";

    private static final int LONGEST = 128;
    private static final Pattern VALID = Pattern.compile("[A-Za-z0-9_]{1," + LONGEST + "}");

    public TableName {
        schema = schema.toLowerCase(Locale.ROOT);
        table = table.toLowerCase(Locale.ROOT);
    }

    /** What a user means by {@code parts} while in {@code currentSchema}. There may be no such thing. */
    public static TableName of(List<String> parts, String currentSchema) {
        List<String> qualifier =
                parts.subList(parts.size() > 2 && parts.getFirst().equalsIgnoreCase(CATALOG) ? 1 : 0, parts.size() - 1);
        return new TableName(qualifier.isEmpty() ? currentSchema : String.join(".", qualifier), parts.getLast());
    }

    /** Refuses a name that is not safe as part of a directory's. */
    static void requireValid(String name, String kind) {
        if (!VALID.matcher(name).matches()) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "`%s` cannot name a %s. Use up to %d ASCII letters, digits and underscores."
                            .formatted(name, kind, LONGEST));
        }
    }

    public List<String> parts() {
        return List.of(schema, table);
    }

    @Override
    public int compareTo(TableName other) {
        return Comparator.comparing(TableName::schema)
                .thenComparing(TableName::table)
                .compare(this, other);
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
