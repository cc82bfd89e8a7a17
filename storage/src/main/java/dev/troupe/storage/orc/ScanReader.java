package dev.troupe.storage.orc;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.Footer;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Walks one reader's share of a scan from row group to row group, past those that the statistics rule out. */
final class ScanReader implements BatchSource.Reader, AutoCloseable {
    /** A file, and how the request applies to it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record OpenFile(OrcFile file, @Nullable BoundColumn[] columns, Pruner pruner) {}

    private record OpenStripe(StripeBatch batch, IntPredicate mayMatch) {}

    private final OrcScan scan;
    private final ScanRequest request;
    private final WorkShares.Share share;
    private final Scratch[] scratches;
    private @Nullable OpenFile current;
    private @Nullable OpenStripe stripe;
    /** What is left of the current row group. */
    private Rows left = new Rows(0, 0, 0, false, 0, 0);
    /** The rows from the place that the share last gave to the end of that row group. */
    private int step;

    ScanReader(OrcScan scan, ScanRequest request, WorkShares.Share share) {
        this.scan = scan;
        this.request = request;
        this.share = share;
        this.scratches = new Scratch[request.columns().size()];
        Arrays.setAll(scratches, _ -> new Scratch());
    }

    @Override
    public Poll poll() {
        while (left.count() == 0) {
            WorkShares.Place place = share.advance(step);
            step = 0;
            if (place == null) {
                finishFile();
                return Poll.FINISHED;
            }
            enterGroup(place);
        }
        int count = Math.min(left.count(), request.batchRows());
        StripeBatch batch = Objects.requireNonNull(stripe).batch();
        batch.moveTo(left.part(left.first(), count));
        left = left.part(left.first() + count, left.count() - count);
        return new Poll.Ready(batch);
    }

    @Override
    public void close() {
        closeStripe();
        if (current != null) {
            current.file().close();
            current = null;
        }
    }

    private void enterGroup(WorkShares.Place place) {
        Split.FileRows split = place.split();
        OpenFile open = enterFile(split.file());
        Footer footer = open.file().footer();
        long row = split.firstRow() + place.offset();
        Objects.checkIndex(row, footer.rowCount());
        Stripe holder = footer.stripeAt(row);
        int first = (int) (row - holder.firstRow());
        int group = first / footer.groupRows();
        int groupStart = group * footer.groupRows();
        int groupRows = Math.min(footer.groupRows(), holder.rowCount() - groupStart);
        step = (int) Math.min(groupStart + groupRows - first, split.rowCount() - place.offset());
        boolean startsInShare = first == groupStart || place.offset() == 0;
        if (startsInShare && enterStripe(open, holder).mayMatch().test(group)) {
            left = new Rows(group, groupStart, groupRows, step == groupRows, first, step);
        }
    }

    private OpenFile enterFile(FileIdentity identity) {
        if (current == null || !current.file().identity().equals(identity)) {
            finishFile();
            OrcFile file = scan.open(identity);
            try {
                @Nullable BoundColumn[] columns = new BoundColumn[scratches.length];
                for (int i = 0; i < columns.length; i++) {
                    columns[i] = file.bind(request.columns().get(i));
                }
                current = new OpenFile(file, columns, new Pruner(file, request.columns(), request.domains()));
            } catch (RuntimeException e) {
                file.close();
                throw e;
            }
        }
        return current;
    }

    private OpenStripe enterStripe(OpenFile open, Stripe next) {
        if (stripe == null || stripe.batch().stripe().number() != next.number()) {
            closeStripe();
            stripe = new OpenStripe(
                    new StripeBatch(scan, request, open.file(), next, open.columns(), scratches),
                    open.pruner().groupsOf(next));
        }
        return stripe;
    }

    private void finishFile() {
        if (current != null) {
            current.file().source().checkUnchanged();
        }
        close();
    }

    private void closeStripe() {
        if (stripe != null) {
            stripe.batch().close();
            stripe = null;
        }
    }
}
