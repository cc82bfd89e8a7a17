package dev.troupe.storage.snapshot;

import dev.troupe.columnar.hash.Hashing;
import java.util.Arrays;

/**
 * How often values recur in runs of neighbouring rows, and from that how many different ones the table has.
 *
 * <p>Neighbours are no random sample: the lines of one order lie together, and would pass for a column of few values.
 * So all rows of a run that hold one value are a single <i>sighting</i>. The rate at which runs turn up further values
 * gives the number of sightings in the whole table, and the first-order jackknife of Haas and Stokes then takes the
 * sightings as its sample. It is misled by frequent values, so those are set aside and only counted.
 *
 * @param rows the rows examined, other than NULLs
 * @param seen the different values among them
 * @param seenOnce those with one sighting
 * @param frequent those with many
 * @param rareSightings the sightings of the values that are not frequent
 * @param novelty the share of rows, after the first of a run, whose value is new to their run
 */
record Recurrence(int rows, int sightings, int seen, int seenOnce, int frequent, int rareSightings, double novelty) {
    private static final int MANY_SIGHTINGS = 10;

    /** Counts the values behind {@code hashes}, of which each {@code runRows} are neighbours. */
    static Recurrence of(long[] hashes, int runRows) {
        long[] sighted = new long[hashes.length];
        long[] run = new long[runRows];
        int rows = 0;
        int sightings = 0;
        int followers = 0;
        int novel = 0;
        long previous = Hashing.NULL;
        for (int start = 0; start < hashes.length; start += runRows) {
            int length = 0;
            for (int i = start; i < Math.min(hashes.length, start + runRows); i++) {
                if (hashes[i] != Hashing.NULL) {
                    run[length++] = hashes[i];
                }
            }
            if (length == 0) {
                continue;
            }
            // In sorted data one value may stretch over several runs. That is still one sighting.
            long continued = run[0] == previous ? previous : Hashing.NULL;
            previous = run[length - 1];
            Arrays.sort(run, 0, length);
            for (int i = 0; i < length; i++) {
                if (i == 0 || run[i] != run[i - 1]) {
                    novel += i == 0 ? 0 : 1;
                    if (run[i] != continued) {
                        sighted[sightings++] = run[i];
                    }
                }
            }
            rows += length;
            followers += length - 1;
        }
        return count(rows, Arrays.copyOf(sighted, sightings), followers == 0 ? 1 : (double) novel / followers);
    }

    private static Recurrence count(int rows, long[] sighted, double novelty) {
        Arrays.sort(sighted);
        int seen = 0;
        int seenOnce = 0;
        int frequent = 0;
        int rareSightings = 0;
        int first = 0;
        for (int end = 1; end <= sighted.length; end++) {
            if (end == sighted.length || sighted[end] != sighted[first]) {
                int times = end - first;
                seen++;
                seenOnce += times == 1 ? 1 : 0;
                frequent += times >= MANY_SIGHTINGS ? 1 : 0;
                rareSightings += times >= MANY_SIGHTINGS ? 0 : times;
                first = end;
            }
        }
        return new Recurrence(rows, sighted.length, seen, seenOnce, frequent, rareSightings, novelty);
    }

    /** The different values in a table that has {@code values} rows other than NULLs. */
    double distinct(double values) {
        if (sightings == 0) {
            // Nothing speaks for either end, so this is off by the same factor from both.
            return Math.sqrt(values);
        }
        double share = sightings / (sightings + novelty * Math.max(0, values - rows));
        return frequent + (seen - frequent) / (1 - (1 - share) * seenOnce / Math.max(1, rareSightings));
    }
}
