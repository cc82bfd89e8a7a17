package dev.troupe.conformance.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String among(String... choices) {
        return among(List.of(choices));
    }

    /** From 1 to {@code most} results of {@code maker}. */
    <T> List<T> some(int most, Supplier<T> maker) {
        return Stream.generate(maker).limit(1 + below(most)).toList();
    }
}
