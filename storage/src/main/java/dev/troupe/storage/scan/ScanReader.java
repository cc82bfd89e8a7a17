package dev.troupe.storage.scan;

import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.storage.scan.ColumnarFile.Column;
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
    private record OpenFile(ColumnarFile file, @Nullable Column[] columns, Pruner pruner) {}

    private record OpenSection(SectionBatch batch, IntPredicate mayMatch) {}

    private final ColumnarScan scan;
    private final ScanRequest request;
    private final WorkShares.Share share;
    private final Scratch[] scratches;
    private @Nullable OpenFile current;
    private @Nullable OpenSection section;
    /** What is left of the current row group. */
    private Rows left = new Rows(0, 0, 0, false, 0, 0);
    /** The rows from the place that the share last gave to the end of that row group. */
    private int step;

    ScanReader(ColumnarScan scan, ScanRequest request, WorkShares.Share share) {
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
        SectionBatch batch = Objects.requireNonNull(section).batch();
        batch.moveTo(left.part(left.first(), count));
        left = left.part(left.first() + count, left.count() - count);
        return new Poll.Ready(batch);
    }

    @Override
    public void close() {
        closeSection();
        if (current != null) {
            current.file().close();
            current = null;
        }
    }

    private void enterGroup(WorkShares.Place place) {
        Split.FileRows split = place.split();
        OpenFile open = enterFile(split.file());
        ColumnarFile file = open.file();
        long row = split.firstRow() + place.offset();
        Objects.checkIndex(row, file.rowCount());
        Section holder = Section.holding(row, file.sections());
        int first = (int) (row - holder.firstRow());
        int group = first / file.groupRows();
        int groupStart = group * file.groupRows();
        int groupRows = Math.min(file.groupRows(), holder.rowCount() - groupStart);
        step = (int) Math.min(groupStart + groupRows - first, split.rowCount() - place.offset());
        boolean startsInShare = first == groupStart || place.offset() == 0;
        if (startsInShare && enterSection(open, holder).mayMatch().test(group)) {
            left = new Rows(group, groupStart, groupRows, step == groupRows, first, step);
        }
    }

    private OpenFile enterFile(FileIdentity identity) {
        if (current == null || !current.file().identity().equals(identity)) {
            finishFile();
            ColumnarFile file = scan.open(identity);
            try {
                @Nullable Column[] columns = new Column[scratches.length];
                for (int i = 0; i < columns.length; i++) {
                    columns[i] = file.column(request.columns().get(i));
                }
                current = new OpenFile(file, columns, new Pruner(file, request.columns(), request.domains()));
            } catch (RuntimeException e) {
                file.close();
                throw e;
            }
        }
        return current;
    }

    private OpenSection enterSection(OpenFile open, Section next) {
        if (section == null || section.batch().section().number() != next.number()) {
            closeSection();
            section = new OpenSection(
                    new SectionBatch(scan, request, open.file(), next, open.columns(), scratches),
                    open.pruner().groupsOf(next));
        }
        return section;
    }

    private void finishFile() {
        if (current != null) {
            current.file().source().checkUnchanged();
        }
        close();
    }

    private void closeSection() {
        if (section != null) {
            section.batch().close();
            section = null;
        }
    }
}
