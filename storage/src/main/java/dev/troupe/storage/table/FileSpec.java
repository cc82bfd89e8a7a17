package dev.troupe.storage.table;

import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How rows are kept in some files: plain data.
 *
 * @param format in lower case
 * @param options the format's, under Spark's names
 * @param schema all columns, among them the partition columns
 * @param partitionColumns positions in the schema. Each file has one value of each
 * @param storesPartitions whether the files hold those columns too, which Hive's and Spark's do not
 * @param layout how a managed table's rows are dealt to the files
 */
public record FileSpec(
        String format,
        Map<String, String> options,
        StructType schema,
        List<Integer> partitionColumns,
        boolean storesPartitions,
        TableLayout layout) {
    public FileSpec {
        format = format.toLowerCase(Locale.ROOT);
        options = Map.copyOf(options);
        partitionColumns = List.copyOf(partitionColumns);
    }

    public FileSpec(String format, Map<String, String> options, StructType schema, List<Integer> partitionColumns) {
        this(format, options, schema, partitionColumns, false, TableLayout.UNBUCKETED);
    }

    /** The positions of the columns that are in the files. */
    public List<Integer> storedColumns() {
        return IntStream.range(0, schema.size())
                .filter(column -> storesPartitions || !partitionColumns.contains(column))
                .boxed()
                .toList();
    }

    public StructType storedSchema() {
        return partitionColumns.isEmpty()
                ? schema
                : new StructType(storedColumns().stream().map(schema::field).toList());
    }

    public List<StructField> partitionFields() {
        return partitionColumns.stream().map(schema::field).toList();
    }
}
