package dev.troupe.storage.table;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.types.StructField;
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
