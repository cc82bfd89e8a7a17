package dev.troupe.storage.table;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The names of stored columns, in which case makes no difference. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The same for all spellings of a name. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Whether two lists name the same columns, in any order. */
    public static boolean same(List<String> left, List<String> right) {
        return left.stream()
                .map(ColumnNames::key)
                .sorted()
                .toList()
                .equals(right.stream().map(ColumnNames::key).sorted().toList());
    }

    /** Where the columns of these names are. A name that {@code schema} lacks is an error. */
    public static List<Integer> positions(StructType schema, List<String> names) {
        List<String> keys = names.isEmpty()
                ? List.of()
                : schema.names().stream().map(ColumnNames::key).toList();
        return names.stream()
                .map(name -> {
                    int position = keys.indexOf(key(name));
                    if (position < 0) {
                        throw new TroupeException(
                                ErrorCode.UNRESOLVED_COLUMN,
                                "The table has no column `" + name + "`."
                                        + Suggestions.didYouMean(name, schema.names()));
                    }
                    return position;
                })
                .toList();
    }

    public static List<StructField> fields(StructType schema, List<String> names) {
        return positions(schema, names).stream().map(schema::field).toList();
    }

    public static void requireDistinct(List<StructField> columns) {
        Set<String> seen = new HashSet<>();
        for (StructField column : columns) {
            if (!seen.add(key(column.name()))) {
                throw new TroupeException(
                        ErrorCode.COLUMN_ALREADY_EXISTS,
                        "There are two columns called `" + column.name() + "`. Stored columns need different names.");
            }
        }
    }
}
