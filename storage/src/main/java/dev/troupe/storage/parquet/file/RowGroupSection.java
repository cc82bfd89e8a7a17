package dev.troupe.storage.parquet.file;

import static java.util.Objects.requireNonNull;

import dev.troupe.storage.scan.Section;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;

/** What Parquet calls a row group: a chunk for each leaf, each of which has its metadata. */
public record RowGroupSection(int number, long firstRow, int rowCount, List<ColumnChunk> chunks) implements Section {
    public ColumnMetaData metadata(Field.Leaf leaf) {
        return requireNonNull(chunk(leaf).getMeta_data());
    }

    public ColumnChunk chunk(Field.Leaf leaf) {
        return chunks.get(leaf.index());
    }
}
