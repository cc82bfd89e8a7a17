package dev.troupe.storage.format;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Joins the schemas of files that each state their own. */
public final class Schemas {
    private Schemas() {}

    /** The columns of the first file that has any, or with the option {@code mergeSchema} those of all files. */
    public static StructType of(
            List<FileIdentity> files, FormatOptions options, Function<FileIdentity, StructType> reader) {
        boolean merge = options.flag(FormatOptions.MERGE_SCHEMA);
        Map<String, StructField> columns = new LinkedHashMap<>();
        for (int i = 0; i < files.size() && (merge || columns.isEmpty()); i++) {
            List<StructField> fields = reader.apply(files.get(i)).fields();
            ColumnNames.requireDistinct(fields);
            fields.forEach(field -> columns.merge(ColumnNames.key(field.name()), field, Schemas::same));
        }
        return new StructType(List.copyOf(columns.values()));
    }

    private static StructField same(StructField first, StructField second) {
        if (!first.dataType().equals(second.dataType())) {
            throw new TroupeException(
                    ErrorCode.UNABLE_TO_INFER_SCHEMA,
                    "The column `%s` is %s in one file and %s in another."
                            .formatted(
                                    first.name(),
                                    first.dataType().sql(),
                                    second.dataType().sql()));
        }
        return first;
    }
}
