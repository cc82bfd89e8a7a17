package dev.troupe.storage.scan;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.scan.ColumnarFile.Column;
import dev.troupe.storage.table.ScanRequest;
import org.jspecify.annotations.Nullable;

/** The batches of one reader, one after another. Nothing is read of a column until someone asks for its rows. */
final class SectionBatch implements Batch, AutoCloseable {
    private final ColumnarScan scan;
    private final ScanRequest request;
    private final ColumnarFile file;
    private final Section section;
    /** Null for a column that the file lacks. */
    private final @Nullable Column[] bound;

    private final Scratch[] scratches;
    private final @Nullable ScanColumn[] columns;
    private final @Nullable Vector[] vectors;
    private Rows rows = new Rows(0, 0, 0, false, 0, 0);

    SectionBatch(
            ColumnarScan scan,
            ScanRequest request,
            ColumnarFile file,
            Section section,
            @Nullable Column[] bound,
            Scratch[] scratches) {
        this.scan = scan;
        this.request = request;
        this.file = file;
        this.section = section;
        this.bound = bound;
        this.scratches = scratches;
        this.columns = new ScanColumn[bound.length];
        this.vectors = new Vector[bound.length];
    }

    Section section() {
        return section;
    }

    /** Makes this the batch of other rows of the section. */
    void moveTo(Rows next) {
        rows = next;
        for (int i = 0; i < bound.length; i++) {
            if (bound[i] != null) {
                vectors[i] = null;
            }
        }
    }

    @Override
    public int size() {
        return rows.count();
    }

    @Override
    public int width() {
        return bound.length;
    }

    @Override
    public Vector column(int index) {
        Vector vector = vectors[index];
        if (vector == null) {
            ScanColumn column = open(index);
            vector = column != null
                    ? column.all(rows, scratches[index])
                    : Vectors.constant(
                            request.columns().get(index).dataType(),
                            null,
                            Math.min(request.batchRows(), section.rowCount()));
            vectors[index] = vector;
        }
        return vector;
    }

    @Override
    public Vector gather(int index, int[] wanted, int count, Scratch out) {
        ScanColumn column = vectors[index] == null ? open(index) : null;
        return column != null
                ? column.gather(rows, wanted, count, out)
                : Vectors.gather(column(index), wanted, count, out);
    }

    @Override
    public void close() {
        for (ScanColumn column : columns) {
            if (column != null) {
                column.close();
            }
        }
    }

    private @Nullable ScanColumn open(int index) {
        Column column = bound[index];
        if (columns[index] == null && column != null) {
            columns[index] = new ScanColumn(scan, file, section, column);
        }
        return columns[index];
    }
}
