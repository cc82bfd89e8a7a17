package dev.troupe.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.hash.Hashing;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashPartitionerTest {
    @Test
    void aPartitionLeavesBothEndsOfTheHashSpread() {
        int[] low = new int[64];
        int[] high = new int[64];
        for (long key = 0; key < 4 * 64_000; key++) {
            long hash = Hashing.of(key);
            if (HashPartitioner.partitionOf(hash, 4) == 1) {
                low[(int) (hash & 63)]++;
                high[(int) (hash >>> 58)]++;
            }
        }

        // 1,000 are expected in each, with a standard deviation of about 32.
        assertThat(IntStream.concat(Arrays.stream(low), Arrays.stream(high)))
                .allMatch(count -> Math.abs(count - 1000) < 160);
    }
}
