package dev.troupe.optimizer.advise;

import dev.troupe.columnar.hash.RowHasher;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Judges whether a column would spread a table's rows evenly. */
final class Skew {
    /** One value with this share of the rows overfills its bucket, however the others fall. */
    private static final double MOST_SHARE = 0.1;

    /** With fewer values than a few for each bucket, chance leaves some buckets much fuller than others. */
    private static final int FEWEST_VALUES = 4 * TableLayout.Bucketed.DEFAULT_COUNT;

    /** Too few rows for their spread to matter. */
    private static final int TINY_TABLE = 100;

    private Skew() {}

    /** What is wrong with the column as a key, if anything. */
    static Optional<String> of(Table table, int column) {
        if (table.rowCount() <= TINY_TABLE) {
            return Optional.empty();
        }
        ColumnStatistics statistics = table.statistics(column);
        if (statistics.nullFraction() > MOST_SHARE) {
            return Optional.of(
                    "skewed: %d%% of the rows are NULL".formatted(Math.round(100 * statistics.nullFraction())));
        }
        double share = topShare(table.sample(), column);
        if (share > MOST_SHARE) {
            return Optional.of("skewed: about %d%% of the rows have one value".formatted(Math.round(100 * share)));
        }
        return statistics.distinct() < FEWEST_VALUES
                ? Optional.of("skewed: about %d values cannot fill the buckets evenly"
                        .formatted(Math.round(statistics.distinct())))
                : Optional.empty();
    }

    private static double topShare(Batch sample, int column) {
        if (sample.size() == 0) {
            return 0;
        }
        long[] hashes = new RowHasher().hash(List.of(sample.column(column)), sample.size());
        Map<Long, Long> counts = Arrays.stream(hashes, 0, sample.size())
                .boxed()
                .collect(Collectors.groupingBy(hash -> hash, Collectors.counting()));
        return (double) Collections.max(counts.values()) / sample.size();
    }
}
