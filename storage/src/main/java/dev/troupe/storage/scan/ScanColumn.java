package dev.troupe.storage.scan;

import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.cache.ColumnCache;
import dev.troupe.storage.cache.PackedColumn;
import dev.troupe.storage.scan.ColumnarFile.Column;
import org.jspecify.annotations.Nullable;

/** One column of one section for one reader: from the cache where it can be, and otherwise from the file. */
final class ScanColumn implements AutoCloseable {
    private final ColumnarScan scan;

    private final Section section;
    private final Column column;
    private final ColumnCache.@Nullable Shelf shelf;
    private @Nullable ColumnCursor reader;
    private @Nullable Rows loadedRows;

    private int packedGroup = -1;
    private @Nullable PackedColumn packed;

    ScanColumn(ColumnarScan scan, ColumnarFile file, Section section, Column column) {
        this.scan = scan;

        this.section = section;
        this.column = column;
        this.shelf = scan.shelf(file, section, column);
    }

    Vector all(Rows batch, Scratch out) {
        PackedColumn cached = packed(batch);
        return cached != null
                ? cached.slice(batch.first() - batch.groupStart(), batch.count(), out)
                : loaded(batch).all();
    }

    Vector gather(Rows batch, int[] rows, int count, Scratch out) {
        PackedColumn cached = packed(batch);
        return cached != null
                ? cached.gather(batch.first() - batch.groupStart(), rows, count, out)
                : loaded(batch).gather(rows, count, out);
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
    }

    private @Nullable PackedColumn packed(Rows batch) {
        if (shelf != null && batch.group() != packedGroup) {
            packed = shelf.get(batch.group());
            if (packed == null && batch.wholeGroup() && shelf.accepts()) {
                packed = shelf.put(
                        batch.group(),
                        loaded(batch.part(batch.groupStart(), batch.groupRows()))
                                .all(),
                        batch.groupRows());
            }
            packedGroup = batch.group();
        }
        return packed;
    }

    private ColumnCursor loaded(Rows batch) {
        if (reader == null) {
            reader = scan.reader(section, column, shelf == null ? null : shelf.dictionary());
        }
        if (!batch.equals(loadedRows)) {
            reader.load(batch.first(), batch.count());
            loadedRows = batch;
        }
        return reader;
    }
}
