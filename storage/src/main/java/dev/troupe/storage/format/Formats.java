package dev.troupe.storage.format;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A node's formats, by name. */
public final class Formats {
    private final Map<String, FileFormat> formats = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Formats(Map<String, FileFormat> byName) {
        formats.putAll(byName);
    }

    public FileFormat named(String name) {
        FileFormat format = formats.get(name);
        if (format == null) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "The format `%s` is not supported. The formats are: %s."
                            .formatted(name, String.join(", ", formats.keySet())));
        }
        return format;
    }

    /** Refuses an unknown format or option. A table's options serve both directions, so a read accepts those of a write. */
    public void checkReading(String name, Map<String, String> options) {
        FileFormat format = named(name);
        new FormatOptions(options)
                .requireAmong(Stream.of(format.readOptions(), format.writeOptions(), FormatOptions.LISTING));
    }

    /** Refuses options and columns that no file could be written with. */
    public void checkWriting(FileSpec spec) {
        FileFormat format = named(spec.format());
        new FormatOptions(spec.options())
                .requireAmong(Stream.of(format.writeOptions(), format.readOptions(), FormatOptions.LISTING));
        ColumnNames.requireDistinct(spec.schema().fields());
        if (spec.storedColumns().isEmpty()) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "Rows need at least one column to be written, other than partition columns.");
        }
        if (new FormatOptions(spec.options()).flag(FormatOptions.SINGLE_FILE)
                && !spec.partitionColumns().isEmpty()) {
            throw new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, "A single file cannot be partitioned.");
        }
        for (StructField column : spec.partitionFields()) {
            if (column.dataType().isNested() || column.dataType() == Primitive.VOID) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "Files cannot be partitioned by `%s`, which is %s."
                                .formatted(column.name(), column.dataType().sql()));
            }
        }
        format.extension(spec);
    }
}
