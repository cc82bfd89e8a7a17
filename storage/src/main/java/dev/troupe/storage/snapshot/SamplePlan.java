package dev.troupe.storage.snapshot;

import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;

/**
 * Which rows stand for a table: the same for each column, and for each process.
 *
 * <p>Entering a file costs a block's decompression, and the rows after the first are nearly free. So a few dozen
 * <i>runs</i> of neighbouring rows are read. All their rows tell how often values recur, and some are kept as the
 * sample.
 */
final class SamplePlan {
    static final int RUN_ROWS = 512;

    private static final int RUNS = 32;
    private static final int SAMPLE_ROWS = 1024;
    private static final int FEWEST_SAMPLE_ROWS = 16;
    private static final long SAMPLE_COLUMN_BYTES = 1 << 20;

    private final List<Split.OfFile> runs;
    private final int rowsRead;
    private final BitSet kept;

    /** Plans for a table whose widest column has values of {@code valueBytes}. */
    SamplePlan(List<Split.OfFile> splits, long valueBytes) {
        Random random = new Random(splits.size());
        boolean small = rowCount(splits) <= RUNS * RUN_ROWS && splits.size() <= SAMPLE_ROWS;
        runs = small ? splits : chooseRuns(splits, random);
        rowsRead = Math.toIntExact(rowCount(runs));
        kept = keep(rowsRead, valueBytes, random);
    }

    /** Which of the rows that were read make up the sample. */
    static BitSet keep(int rowsRead, long valueBytes, Random random) {
        int wanted = Math.clamp(SAMPLE_COLUMN_BYTES / Math.max(1, valueBytes), FEWEST_SAMPLE_ROWS, SAMPLE_ROWS);
        int parts = Math.min(wanted, rowsRead);
        BitSet kept = new BitSet();
        for (int i = 0; i < parts; i++) {
            kept.set(random.nextInt(i * rowsRead / parts, (i + 1) * rowsRead / parts));
        }
        return kept;
    }

    List<Split.OfFile> runs() {
        return runs;
    }

    int rowsRead() {
        return rowsRead;
    }

    BitSet kept() {
        return kept;
    }

    /** Deals the runs to the splits in proportion to their rows, and puts each in its own part of its split. */
    private static List<Split.OfFile> chooseRuns(List<Split.OfFile> splits, Random random) {
        long rowsPerRun = rowCount(splits) / RUNS;
        long passed = random.nextLong(rowsPerRun);
        List<Split.OfFile> runs = new ArrayList<>();
        for (Split.OfFile split : splits) {
            long parts = (passed + split.rowCount()) / rowsPerRun - passed / rowsPerRun;
            passed += split.rowCount();
            for (int i = 0; i < parts; i++) {
                long from = i * split.rowCount() / parts;
                long to = (i + 1) * split.rowCount() / parts;
                long length = Math.min(RUN_ROWS, to - from);
                // Starts of row groups would be cheaper to reach, but periodic data looks the same at all of them.
                long start = random.nextLong(from, to - length + 1);
                Split.FileRows whole = (Split.FileRows) split.piece();
                runs.add(new Split.OfFile(
                        split.spec(),
                        new Split.FileRows(whole.file(), whole.firstRow() + start, length),
                        split.partition(),
                        split.bucket()));
            }
        }
        return runs;
    }

    private static long rowCount(List<Split.OfFile> splits) {
        return splits.stream().mapToLong(Split::rowCount).sum();
    }
}
