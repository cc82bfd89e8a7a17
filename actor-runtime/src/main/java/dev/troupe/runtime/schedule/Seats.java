package dev.troupe.runtime.schedule;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.IntStream;

/** Each of a {@link Placement}'s workers is a seat. All tasks of a seat move together when the node that hosts it is lost. */
final class Seats {
    private final int[] hosts;

    Seats(int workers) {
        hosts = IntStream.range(0, workers).toArray();
    }

    int host(int seat) {
        return hosts[seat];
    }

    /** Gives each seat of the {@code lost} workers to the one that has fewest. */
    void moveFrom(Set<Integer> lost) {
        int[] seats = new int[hosts.length];
        IntStream.of(hosts).forEach(host -> seats[host]++);
        for (int seat = 0; seat < hosts.length; seat++) {
            if (lost.contains(hosts[seat])) {
                hosts[seat] = IntStream.range(0, hosts.length)
                        .boxed()
                        .filter(worker -> !lost.contains(worker))
                        .min(Comparator.comparingInt(worker -> seats[worker]))
                        .orElseThrow(() -> new TroupeException(
                                ErrorCode.WORKER_UNAVAILABLE, "Every worker of the query was lost."));
                seats[hosts[seat]]++;
            }
        }
    }
}
