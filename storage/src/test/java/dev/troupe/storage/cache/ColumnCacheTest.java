package dev.troupe.storage.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.types.Primitive;
import org.junit.jupiter.api.Test;

class ColumnCacheTest {
    private static final int ROWS = 10_000;
    /** Takes a little over one byte a row. */
    private static final Vector GROUP = new LongVector(new long[ROWS], null);

    private static final int FIVE_GROUPS = 5 * ROWS + ROWS / 2;

    private final MemoryBudget budget = new MemoryBudget(100 * ROWS);

    @Test
    void packsNumbersIntoTheFewestBytesThatHoldTheirSpread() {
        long[][] cases = {
            {255, 1}, {256, 2}, {65_535, 2}, {65_536, 4}, {(1L << 32) - 1, 4}, {1L << 32, 8}, {Long.MAX_VALUE, 8}
        };
        for (long[] spreadAndBytes : cases) {
            long spread = spreadAndBytes[0];
            for (long min : new long[] {Long.MIN_VALUE, -7, Long.MAX_VALUE - spread}) {
                long[] values = {min + spread, min, min + spread / 2};
                PackedLongs packed = PackedLongs.of(values, 3);

                assertThat(packed.bytes()).isEqualTo(3 * spreadAndBytes[1]);
                assertThat(packed.slice(0, 3, new long[3])).isEqualTo(values);
                assertThat(packed.gather(1, new int[] {1, 0}, 2, new long[2])).containsExactly(values[2], values[1]);
            }
        }
        long[] extremes = {Long.MIN_VALUE, Long.MAX_VALUE};
        assertThat(PackedLongs.of(extremes, 2).slice(0, 2, new long[2])).isEqualTo(extremes);
    }

    @Test
    void aCycleOverMoreThanFitsKeepsHitting() {
        try (ColumnCache cache = new ColumnCache(budget, FIVE_GROUPS)) {
            assertThat(hits(cache, 0, 8)).isZero();
            for (int pass = 0; pass < 4; pass++) {
                assertThat(hits(cache, 0, 8)).isEqualTo(5);
            }
            assertThat(budget.reserved()).isLessThanOrEqualTo(FIVE_GROUPS);
        }
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void whatIsReadTwiceDisplacesWhatIsNoLongerRead() {
        try (ColumnCache cache = new ColumnCache(budget, FIVE_GROUPS)) {
            hits(cache, 0, 5);
            hits(cache, 100, 105);
            assertThat(hits(cache, 0, 5)).as("after other data was read once").isEqualTo(5);

            hits(cache, 10, 15);
            hits(cache, 10, 15);
            assertThat(hits(cache, 10, 15)).isEqualTo(5);
        }
    }

    @Test
    void givesWayToQueriesAndTakesOnlyFreeMemory() {
        try (ColumnCache cache = new ColumnCache(budget, budget.limit());
                Reservation query = budget.open("query")) {
            hits(cache, 0, 50);
            query.grow(budget.limit() - FIVE_GROUPS);

            assertThat(hits(cache, 0, 50)).isEqualTo(5);
            query.grow(FIVE_GROUPS);
            assertThat(hits(cache, 0, 50)).isZero();
        }
    }

    @Test
    void keepsOneDictionaryForAShelf() {
        try (ColumnCache cache = new ColumnCache(budget, budget.limit())) {
            ColumnCache.Shelf shelf = cache.shelf(key(0), 3, cache.nextScan());
            Dictionary dictionary =
                    new Dictionary(new BytesVector(new byte[10 * ROWS], new int[1], new int[] {10 * ROWS}, null), 1);
            for (int group = 0; group < 3; group++) {
                shelf.put(group, new DictionaryVector(dictionary, new int[ROWS], null), ROWS);
            }

            assertThat(((DictionaryVector) shelf.get(2).slice(5, 1, new Scratch())).dictionary())
                    .isSameAs(dictionary);
            assertThat(budget.reserved()).isBetween(13L * ROWS, 14L * ROWS);
        }
    }

    @Test
    void hasNoShelvesWhenItIsOff() {
        try (ColumnCache cache = new ColumnCache(budget, 0)) {
            assertThat(cache.shelf(key(0), 1, cache.nextScan())).isNull();
        }
    }

    /** Scans sections of one row group each, and returns how many were cached. */
    private static int hits(ColumnCache cache, int from, int to) {
        long scan = cache.nextScan();
        int hits = 0;
        for (int section = from; section < to; section++) {
            ColumnCache.Shelf shelf = cache.shelf(key(section), 1, scan);
            if (shelf.get(0) != null) {
                hits++;
            } else if (shelf.accepts()) {
                shelf.put(0, GROUP, ROWS);
            }
        }
        return hits;
    }

    private static ColumnCache.Key key(int section) {
        return new ColumnCache.Key(new FileIdentity("/data/file", 1, 1, "1"), section, 1, Primitive.BIGINT);
    }
}
