package dev.troupe.storage.snapshot;

import dev.troupe.columnar.domain.Range;
import dev.troupe.storage.format.FileFormat;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What the footers of a table's files, and their partition values, say together. */
final class Footers {
    /** Of more files than this, only so many are looked at. */
    private static final int MOST_READ = 256;

    private Footers() {}

    /** The files that stand for all, spread evenly over them. */
    static List<DataFile> representatives(List<DataFile> files) {
        return files.size() <= MOST_READ
                ? files
                : IntStream.range(0, MOST_READ)
                        .mapToObj(i -> files.get((int) ((long) i * files.size() / MOST_READ)))
                        .toList();
    }

    /**
     * The files as if they were one. Nothing enforces NOT NULL on a user's own files, so a column is nullable unless
     * every footer was read and says otherwise.
     */
    static FileSummary total(FileFormat format, FileSpec spec, List<DataFile> files) {
        List<DataFile> read = representatives(files);
        List<FileSummary> parts =
                read.parallelStream().map(file -> summary(format, spec, file)).toList();
        long rowsRead = parts.stream().mapToLong(FileSummary::rowCount).sum();
        boolean whole = read.size() == files.size();
        long rows = files.stream().allMatch(file -> file.rowCount() != DataFile.UNKNOWN_ROWS)
                ? files.stream().mapToLong(DataFile::rowCount).sum()
                : whole ? rowsRead : Math.max(1, Math.round((double) rowsRead * length(files) / length(read)));
        List<StructField> fields = new ArrayList<>();
        List<ColumnSummary> columns = new ArrayList<>();
        for (StructField field : spec.schema().fields()) {
            int level = spec.partitionColumns().indexOf(columns.size());
            ColumnSummary column = ColumnSummary.total(
                    parts.stream()
                            .map(part -> part.columns().get(columns.size()))
                            .toList(),
                    part -> parts.get(part).rowCount());
            if (!whole) {
                column = new ColumnSummary(-1, level < 0 ? Range.ALL : partitionBounds(files, level), -1);
            }
            columns.add(column);
            fields.add(new StructField(field.name(), field.dataType(), column.nullCount() != 0));
        }
        return new FileSummary(new StructType(fields), rows, columns);
    }

    private static FileSummary summary(FileFormat format, FileSpec spec, DataFile file) {
        FileSummary stored = format.summary(file.identity(), spec);
        List<Integer> storedColumns = spec.storedColumns();
        List<ColumnSummary> columns = new ArrayList<>();
        for (int i = 0; i < spec.schema().size(); i++) {
            int level = spec.partitionColumns().indexOf(i);
            if (level < 0) {
                columns.add(stored.columns().get(Collections.binarySearch(storedColumns, i)));
            } else {
                Object value = file.partition().get(level).value();
                columns.add(new ColumnSummary(value == null ? stored.rowCount() : 0, Range.closed(value, value), -1));
            }
        }
        return new FileSummary(spec.schema(), stored.rowCount(), columns);
    }

    private static Range partitionBounds(List<DataFile> files, int level) {
        return files.stream()
                .map(file -> file.partition().get(level).value())
                .filter(Objects::nonNull)
                .map(value -> Range.closed(value, value))
                .reduce(ColumnSummary::span)
                .orElse(Range.ALL);
    }

    private static double length(List<DataFile> files) {
        return (double)
                files.stream().mapToLong(file -> file.identity().length()).sum();
    }
}
