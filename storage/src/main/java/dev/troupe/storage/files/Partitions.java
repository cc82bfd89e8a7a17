package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.TypeGuess;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Split;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The partition columns that the directories above some files spell out, and each file's values. */
public final class Partitions {
    private final List<FileListing.Found> files;
    private final ZoneId zone;
    private final List<String> names;

    /** Fails unless all files have the same partition columns. */
    public Partitions(List<FileListing.Found> files, ZoneId zone) {
        this.files = files;
        this.zone = zone;
        names = files.isEmpty() ? List.of() : names(files.getFirst());
        for (FileListing.Found file : files) {
            if (!keys(names(file)).equals(keys(names))) {
                throw new TroupeException(
                        ErrorCode.UNABLE_TO_INFER_SCHEMA,
                        "The partition directories disagree: %s has the columns %s, and %s has %s. Read them apart, or all files without those columns by the option %s."
                                .formatted(
                                        files.getFirst().file().path(),
                                        names,
                                        file.file().path(),
                                        names(file),
                                        FormatOptions.RECURSIVE));
            }
        }
    }

    /** Refuses to add files to a directory whose own are partitioned otherwise, since no one could then read it. */
    public static void requireAppendable(FileStore store, String directory, FileSpec spec) {
        List<String> added =
                spec.partitionFields().stream().map(StructField::name).toList();
        List<String> present = new FileListing(store, new FormatOptions(Map.of()))
                .any(directory)
                .map(Partitions::names)
                .orElse(added);
        if (!keys(present).equals(keys(added))) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "Cannot append to %s: its files are %s, and the new ones would be %s. Give the same columns to partitionBy, or overwrite it."
                            .formatted(directory, describe(present), describe(added)));
        }
    }

    private static String describe(List<String> columns) {
        return columns.isEmpty() ? "not partitioned" : "partitioned by " + columns;
    }

    /** The spec of files with these {@code columns}. Partition columns that are not among them follow, typed by their values. */
    public FileSpec spec(String format, Map<String, String> options, StructType columns) {
        List<StructField> fields = new ArrayList<>(columns.fields());
        List<Integer> positions = new ArrayList<>();
        for (String name : names) {
            int position = keys(columns.names()).indexOf(ColumnNames.key(name));
            if (position < 0) {
                position = fields.size();
                fields.add(new StructField(name, inferType(positions.size())));
            }
            positions.add(position);
        }
        ColumnNames.requireDistinct(positions.stream().map(fields::get).toList());
        return new FileSpec(format, options, new StructType(fields), positions);
    }

    public List<DataFile> files(FileSpec spec) {
        Map<List<String>, List<Literal>> known = new HashMap<>();
        return files.stream()
                .map(found -> new DataFile(
                        found.file(),
                        DataFile.UNKNOWN_ROWS,
                        known.computeIfAbsent(found.partition(), _ -> values(found, spec.partitionFields())),
                        Split.NO_BUCKET))
                .toList();
    }

    private DataType inferType(int level) {
        TypeGuess guess = new TypeGuess(new TextStyle(zone));
        for (FileListing.Found file : files) {
            String text = PartitionPaths.value(file.partition().get(level));
            if (text != null) {
                if (text.isEmpty() || !text.trim().equals(text)) {
                    return Primitive.STRING;
                }
                guess.see(text);
            }
        }
        // Spark leaves true and false as text here.
        return guess.type() == Primitive.BOOLEAN ? Primitive.STRING : guess.type();
    }

    private List<Literal> values(FileListing.Found found, List<StructField> columns) {
        List<Literal> values = new ArrayList<>();
        for (StructField column : columns) {
            String text = PartitionPaths.value(found.partition().get(values.size()));
            Literal value = PartitionPaths.cast(
                    new Literal(text == null ? null : Bytes.of(text), Primitive.STRING), column.dataType(), zone);
            if (text != null && value.isNull()) {
                throw new TroupeException(
                        ErrorCode.FAILED_READ_FILE,
                        "Cannot read %s: its directory gives the column `%s` the value '%s', which is not a valid %s."
                                .formatted(
                                        found.file().path(),
                                        column.name(),
                                        text,
                                        column.dataType().sql()));
            }
            values.add(value);
        }
        return List.copyOf(values);
    }

    private static List<String> names(FileListing.Found file) {
        return file.partition().stream().map(PartitionPaths::column).toList();
    }

    private static List<String> keys(List<String> names) {
        return names.stream().map(ColumnNames::key).toList();
    }
}
