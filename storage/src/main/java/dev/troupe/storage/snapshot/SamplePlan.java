package dev.troupe.storage.snapshot;

import dev.troupe.storage.table.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Which rows stand for a table: the same for each column, and for each process.
 *
 * <p>A file can be entered only at certain rows, and each entry costs a block's decompression, so there are three
 * tiers. A few dozen <i>places</i> are read. From these, short <i>runs</i> of neighbouring rows are examined, to tell
 * how often values recur. From those, single rows are kept as the <i>sample</i>.
 */
final class SamplePlan {
    static final int RUN_ROWS = 128;

    private static final int MOST_PLACES = 32;
    private static final int READ_ROWS = 160_000;
    private static final int RUNS = 128;
    private static final int SAMPLE_ROWS = 1024;
    private static final int FEWEST_SAMPLE_ROWS = 16;
    private static final long SAMPLE_COLUMN_BYTES = 1 << 20;

    private final List<Split.FileRows> places;
    private final int[] examined;
    private final BitSet kept = new BitSet();

    /** Plans for a table whose widest column has values of {@code valueBytes}. */
    SamplePlan(List<Split.FileRows> splits, long valueBytes) {
        Random random = new Random(splits.size());
        places = choosePlaces(splits, random);
        int rows = Math.toIntExact(rowCount(places));
        examined = Arrays.stream(spread(Math.ceilDiv(rows, RUN_ROWS), RUNS, random))
                .flatMap(run -> IntStream.range(run * RUN_ROWS, Math.min(rows, (run + 1) * RUN_ROWS)))
                .toArray();
        int wanted = Math.clamp(SAMPLE_COLUMN_BYTES / Math.max(1, valueBytes), FEWEST_SAMPLE_ROWS, SAMPLE_ROWS);
        Arrays.stream(spread(examined.length, wanted, random)).forEach(kept::set);
    }

    List<Split.FileRows> places() {
        return places;
    }

    /** Ascending positions among the rows of all places: run after run, of which only the last may be short. */
    int[] examined() {
        return examined;
    }

    /** Whether the row at this index of {@link #examined} belongs to the sample. */
    boolean keeps(int index) {
        return kept.get(index);
    }

    int sampleRows() {
        return kept.cardinality();
    }

    /** Splits are drawn in proportion to their rows, and each gives a share in proportion to its draws. */
    private static List<Split.FileRows> choosePlaces(List<Split.FileRows> splits, Random random) {
        long rows = rowCount(splits);
        if (rows <= READ_ROWS && splits.size() <= SAMPLE_ROWS) {
            return splits;
        }
        double rowsPerDraw = (double) rows / MOST_PLACES;
        double passed = random.nextDouble();
        List<Split.FileRows> places = new ArrayList<>();
        for (Split.FileRows split : splits) {
            double draws = split.rowCount() / rowsPerDraw;
            if (draws >= 1 || (long) (passed + draws) > (long) passed) {
                long share = (long) Math.ceil(Math.max(1, draws) * READ_ROWS / MOST_PLACES);
                places.add(new Split.FileRows(split.file(), split.firstRow(), Math.min(share, split.rowCount())));
            }
            passed += draws >= 1 ? 0 : draws;
        }
        return places;
    }

    /** One number at random from each of {@code count} equal parts of those below {@code limit}; all, if they are fewer. */
    private static int[] spread(int limit, int count, Random random) {
        int parts = Math.min(limit, count);
        return IntStream.range(0, parts)
                .map(i -> random.nextInt((int) ((long) i * limit / parts), (int) ((i + 1L) * limit / parts)))
                .toArray();
    }

    private static long rowCount(List<Split.FileRows> splits) {
        return splits.stream().mapToLong(Split::rowCount).sum();
    }
}
