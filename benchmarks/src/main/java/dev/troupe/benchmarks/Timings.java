package dev.troupe.benchmarks;

import dev.troupe.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Times work in this JVM. */
final class Timings {
    private Timings() {}

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    /** The median of some rounds, after one to warm up. */
    static double warmMillis(Session troupe, String sql, int rounds) {
        List<Double> times = new ArrayList<>();
        for (int round = 0; round <= rounds; round++) {
            times.add(millis(() -> troupe.sql(sql).collectAsList()));
        }
        return percentile(times.subList(1, times.size()), 50);
    }

    /** By the nearest rank. */
    static double percentile(Collection<Double> values, int percent) {
        return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * percent, 100) - 1);
    }
}
