package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** One thread and a clock, both worked by hand. Every slice takes 4 ms. */
class CoresTest {
    private final Queue<Runnable> thread = new ArrayDeque<>();
    private final List<Long> turns = new ArrayList<>();
    private long now;
    private final Cores cores = new Cores(thread::add, () -> now);

    @Test
    void queriesGetEqualTimeHoweverManyStrandsTheyHave() {
        start(1, Integer.MAX_VALUE);
        for (int strand = 0; strand < 9; strand++) {
            start(2, Integer.MAX_VALUE);
        }
        run(1000);
        assertThat(Collections.frequency(turns, 1L)).isBetween(495, 505);
    }

    @Test
    void aShortQueryGoesAheadOfLongOnes() {
        LongStream.range(1, 9).forEach(query -> start(query, Integer.MAX_VALUE));
        run(1000);
        turns.clear();
        start(9, 3);
        run(3);
        assertThat(turns).containsExactly(9L, 9L, 9L);
    }

    @Test
    void aStreamOfShortQueriesDoesNotStarveALongOne() {
        start(1, Integer.MAX_VALUE);
        for (long query = 2; query < 1002; query++) {
            if (thread.size() < 2) {
                start(query, 1);
            }
            run(1);
        }
        assertThat(Collections.frequency(turns, 1L)).isGreaterThan(400);
    }

    private void start(long query, int slices) {
        cores.of(query).execute(() -> {
            turns.add(query);
            now += 4_000_000;
            if (slices > 1) {
                start(query, slices - 1);
            }
        });
    }

    private void run(int slices) {
        for (int i = 0; i < slices; i++) {
            thread.remove().run();
        }
    }
}
