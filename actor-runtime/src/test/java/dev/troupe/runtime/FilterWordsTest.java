package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FilterWordsTest {
    @Test
    void bitsOfAnyDensitySurviveAndFewTakeLittleRoom() {
        Random random = new Random(1);
        for (int ones = 0; ones < 40_000; ones = ones * 3 / 2 + 1) {
            long[] words = new long[500];
            random.ints(ones, 0, words.length * Long.SIZE).forEach(bit -> words[bit / Long.SIZE] |= 1L << bit);

            byte[] bytes = FilterWords.encode(words);
            assertThat(FilterWords.decode(bytes)).isEqualTo(words);
            assertThat(bytes.length).isLessThanOrEqualTo(ones < 1500 ? ones + 131 : 4005);
        }
    }

    @Test
    void gapsAroundTheLongestSurvive() {
        for (int bit = 250; bit < 520; bit++) {
            long[] words = new long[9];
            words[bit / Long.SIZE] = 1L << bit;
            assertThat(FilterWords.decode(FilterWords.encode(words))).isEqualTo(words);
        }
    }
}
