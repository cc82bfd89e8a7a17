package dev.troupe.execution.aggregate;

import dev.troupe.columnar.hash.DenseKeys;
import dev.troupe.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The groups of several tables, cut so that equal keys are in the same partition.
 *
 * @param pieces gives a partition's rows from each table that has any. Threads may call it at once
 */
record Partitions(int count, IntFunction<List<Piece>> pieces) {
    /** Fewer groups than this are not worth a second thread. */
    static final int FEW_GROUPS = 1 << 13;

    private static final int KEYS_PER_RANGE = 1 << 16;

    /** The {@code count} from {@code from} on of {@code rows}, which are positions in {@code groups}; with no list, of all. */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(Batch groups, int @Nullable [] rows, int from, int count) {
        Piece(Batch groups, int[] rows) {
            this(groups, rows, 0, rows.length);
        }

        /** One of the partitions that begin at {@code starts}. */
        static Piece of(Batch groups, int @Nullable [] rows, int[] starts, int partition) {
            return new Piece(groups, rows, starts[partition], starts[partition + 1] - starts[partition]);
        }

        /** Lists {@code length} of the piece's rows, after its first {@code skipped}. */
        int[] list(int skipped, int length, int[] out) {
            for (int i = 0; i < length; i++) {
                out[i] = rows == null ? from + skipped + i : rows[from + skipped + i];
            }
            return out;
        }
    }

    /** The tables' groups as they are, for any number of threads to read. */
    static Partitions unmerged(List<HeldGroups> tables) {
        return inRuns(tables.stream().map(HeldGroups::groupRows).toList());
    }

    /** Cuts the groups that so many threads have found. */
    static Partitions of(List<HeldGroups> all, int threads) {
        List<HeldGroups> tables = all.stream().filter(table -> table.size() > 0).toList();
        List<Batch> groups = tables.stream().map(HeldGroups::groupRows).toList();
        if (tables.size() < 2) {
            return inRuns(groups);
        }
        if (tables.stream().allMatch(table -> table.size() <= FEW_GROUPS)) {
            return new Partitions(
                    1,
                    _ -> groups.stream()
                            .map(batch -> new Piece(batch, null, 0, batch.size()))
                            .toList());
        }
        List<DenseKeys> dense =
                tables.stream().flatMap(table -> table.denseKeys().stream()).toList();
        return dense.size() == tables.size() ? byRange(groups, dense) : byHash(groups, tables, threads);
    }

    private static Partitions inRuns(List<Batch> groups) {
        List<Piece> runs = new ArrayList<>();
        for (Batch batch : groups) {
            for (int from = 0; from < batch.size(); from += FEW_GROUPS) {
                runs.add(new Piece(batch, null, from, Math.min(FEW_GROUPS, batch.size() - from)));
            }
        }
        return new Partitions(runs.size(), partition -> List.of(runs.get(partition)));
    }

    private static Partitions byHash(List<Batch> groups, List<HeldGroups> tables, int threads) {
        int count = HashedRows.partitionsFor(
                tables.stream().mapToInt(HeldGroups::size).max().orElseThrow(), threads);
        List<IntFunction<Piece>> hashed =
                tables.stream().map(table -> table.byHash(count)).toList();
        return new Partitions(
                count, partition -> collect(groups, table -> hashed.get(table).apply(partition)));
    }

    /** Where the input was clustered by its key, most ranges have rows of one table only and need no merging. NULL comes last. */
    private static Partitions byRange(List<Batch> groups, List<DenseKeys> dense) {
        long[] ranges = dense.stream()
                .flatMapToLong(keys -> LongStream.rangeClosed(
                        Math.floorDiv(keys.first(), KEYS_PER_RANGE), Math.floorDiv(keys.last(), KEYS_PER_RANGE)))
                .distinct()
                .sorted()
                .toArray();
        return new Partitions(
                ranges.length + 1,
                partition -> collect(groups, table -> {
                    DenseKeys keys = dense.get(table);
                    if (partition == ranges.length) {
                        return new Piece(groups.get(table), keys.nullKeys());
                    }
                    long low = ranges[partition] * KEYS_PER_RANGE;
                    return new Piece(groups.get(table), keys.between(low, low + KEYS_PER_RANGE - 1));
                }));
    }

    private static List<Piece> collect(List<Batch> groups, IntFunction<Piece> pieceOfTable) {
        return IntStream.range(0, groups.size())
                .mapToObj(pieceOfTable)
                .filter(piece -> piece.count() > 0)
                .toList();
    }
}
