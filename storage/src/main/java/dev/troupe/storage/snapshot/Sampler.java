package dev.troupe.storage.snapshot;

import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.storage.format.FileFormat;
import dev.troupe.storage.format.PartitionedScan;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Reads the rows that stand for a table. Thread-safe. */
sealed interface Sampler {
    int sampleRows();

    /** The same rows of each column. */
    ColumnSample sample(int column);

    /** A sampler for a table whose widest column has values of {@code valueBytes}. */
    static Sampler of(
            FileFormat format, FileSpec spec, List<Split.OfFile> splits, long valueBytes, MemoryBudget budget) {
        return !splits.isEmpty() && splits.getFirst().piece() instanceof Split.FileRows
                ? new Runs(format, spec, new SamplePlan(splits, valueBytes), budget)
                : Heads.read(format, spec, splits, budget);
    }

    /** For files that can be entered at any row: a column is read when it is asked for. */
    record Runs(FileFormat format, FileSpec spec, SamplePlan plan, MemoryBudget budget) implements Sampler {
        @Override
        public int sampleRows() {
            return plan.kept().cardinality();
        }

        @Override
        public ColumnSample sample(int column) {
            StructField field = spec.schema().field(column);
            ScanRequest request = new ScanRequest(List.of(field), Map.of(), SamplePlan.RUN_ROWS);
            try (Reservation memory = budget.open("sample of a table");
                    BatchSource rows = PartitionedScan.of(format, request, plan.runs(), memory)) {
                return ColumnSample.read(rows.newReader(), field.dataType(), plan.rowsRead(), plan.kept());
            }
        }
    }

    /** For text files: the first rows of a few of them, with all columns at once. */
    record Heads(int sampleRows, List<ColumnSample> columns) implements Sampler {
        private static final int MOST_FILES = 4;
        private static final int ROWS = 4096;

        @Override
        public ColumnSample sample(int column) {
            return columns.get(column);
        }

        /** Only its first batch is read, and a file's end need not be searched for, as a split's may. */
        private static Split.OfFile wholeFile(Split.OfFile start) {
            return new Split.OfFile(
                    start.spec(),
                    new Split.TextBlocks(start.piece().file(), 0, Integer.MAX_VALUE, start.rowCount()),
                    start.partition(),
                    start.bucket());
        }

        private static Heads read(FileFormat format, FileSpec spec, List<Split.OfFile> splits, MemoryBudget budget) {
            List<Split.OfFile> starts = splits.stream()
                    .filter(split -> split.piece() instanceof Split.TextBlocks blocks && blocks.firstBlock() == 0)
                    .toList();
            int files = Math.min(MOST_FILES, starts.size());
            try (Reservation memory = budget.open("sample of a table")) {
                BatchBuilder rows = new BatchBuilder(spec.schema().types(), memory);
                for (int i = 0; i < files; i++) {
                    ScanRequest request = new ScanRequest(spec.schema().fields(), Map.of(), ROWS / files);
                    try (BatchSource source = PartitionedScan.of(
                            format, request, List.of(wholeFile(starts.get(i * starts.size() / files))), memory)) {
                        if (source.newReader().poll() instanceof Poll.Ready(Batch batch)) {
                            rows.append(batch);
                        }
                    } catch (TroupeException _) {
                        // A malformed file fails the scan, if that turns out to read it.
                    }
                }
                BitSet kept = SamplePlan.keep(
                        rows.size(), rows.reservedBytes() / Math.max(1, rows.size()), new Random(splits.size()));
                List<ColumnSample> columns = new ArrayList<>();
                for (DataType type : spec.schema().types()) {
                    Iterator<Poll> polls = List.of(
                                    new Poll.Ready(Batch.of(
                                            rows.size(), List.of(rows.batch().column(columns.size())))),
                                    Poll.FINISHED)
                            .iterator();
                    columns.add(ColumnSample.read(polls::next, type, rows.size(), kept));
                }
                return new Heads(kept.cardinality(), columns);
            }
        }
    }
}
