package dev.troupe.storage.orc;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.table.ScanRequest;
import org.jspecify.annotations.Nullable;

/** The batches of one reader, one after another. Nothing is read of a column until someone asks for its rows. */
final class StripeBatch implements Batch, AutoCloseable {
    private final OrcScan scan;
    private final ScanRequest request;
    private final OrcFile file;
    private final Stripe stripe;
    /** Null for a column that the file lacks. */
    private final @Nullable BoundColumn[] bound;

    private final Scratch[] scratches;
    private final @Nullable ScanColumn[] columns;
    private final @Nullable Vector[] vectors;
    private Rows rows = new Rows(0, 0, 0, false, 0, 0);

    StripeBatch(
            OrcScan scan,
            ScanRequest request,
            OrcFile file,
            Stripe stripe,
            @Nullable BoundColumn[] bound,
            Scratch[] scratches) {
        this.scan = scan;
        this.request = request;
        this.file = file;
        this.stripe = stripe;
        this.bound = bound;
        this.scratches = scratches;
        this.columns = new ScanColumn[bound.length];
        this.vectors = new Vector[bound.length];
    }

    Stripe stripe() {
        return stripe;
    }

    /** Makes this the batch of other rows of the stripe. */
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
                            Math.min(request.batchRows(), stripe.rowCount()));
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
        BoundColumn column = bound[index];
        if (columns[index] == null && column != null) {
            columns[index] = new ScanColumn(scan, file, stripe, column);
        }
        return columns[index];
    }
}
