package dev.troupe.execution.operator;

import dev.troupe.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies several sieves in the order that costs least, and leaves out optional ones that remove little.
 *
 * <p>A sieve's cost includes decoding its columns, and shows only when it goes first. So each round begins with trials,
 * in which every sieve leads for a few batches, and the rest of the round orders them by time for each row removed.
 */
final class AdaptiveSieve implements Sieve {
    /** Storage decodes several batches at once, and a shorter trial could miss that cost. */
    private static final int TRIAL_BATCHES = 4;
    /** How many times longer a round is than its trials. */
    private static final int ROUND_FACTOR = 32;
    /** An optional sieve is judged each time it has seen this many rows. */
    private static final int PROBATION_ROWS = 1 << 14;

    private static final double MOST_PASSING = 0.8;

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> order;
    private int batchInRound;

    AdaptiveSieve(List<Sieve> required, List<Sieve> optional) {
        required.forEach(sieve -> entries.add(new Entry(sieve, false)));
        optional.forEach(sieve -> entries.add(new Entry(sieve, true)));
        order = new ArrayList<>(entries);
    }

    @Override
    public Batch apply(Batch batch) {
        Entry leader = nextLeader();
        Batch rest = leader == null ? batch : leader.lead(batch);
        for (int i = 0; i < order.size() && rest.size() > 0; i++) {
            Entry entry = order.get(i);
            if (entry != leader && !entry.resting) {
                rest = entry.follow(rest);
            }
        }
        return rest;
    }

    /** The sieve on trial for the next batch, if any. */
    private @Nullable Entry nextLeader() {
        int trials = entries.size() * TRIAL_BATCHES;
        int position = batchInRound;
        batchInRound = (position + 1) % (trials * ROUND_FACTOR);
        if (position == 0) {
            entries.forEach(Entry::beginRound);
        } else if (position <= trials && position % TRIAL_BATCHES == 0) {
            order.sort(Comparator.comparingDouble(Entry::nanosPerRowRemoved));
            entries.forEach(Entry::beginProbation);
        }
        return position < trials ? entries.get(position / TRIAL_BATCHES) : null;
    }

    private static final class Entry {
        private final Sieve sieve;
        private final boolean optional;
        private boolean resting;

        // Measured in the lead.
        private long nanos;
        private long removed;

        // Counted behind the sieves that do better, which may leave it nothing to remove.
        private long seen;
        private long passed;

        Entry(Sieve sieve, boolean optional) {
            this.sieve = sieve;
            this.optional = optional;
        }

        /** Earlier rounds count for half, since data may change along a table. */
        void beginRound() {
            nanos /= 2;
            removed /= 2;
            resting = false;
        }

        void beginProbation() {
            seen = 0;
            passed = 0;
        }

        Batch lead(Batch batch) {
            long start = System.nanoTime();
            Batch rest = sieve.apply(batch);
            nanos += System.nanoTime() - start;
            removed += batch.size() - rest.size();
            return rest;
        }

        Batch follow(Batch batch) {
            Batch rest = sieve.apply(batch);
            seen += batch.size();
            passed += rest.size();
            if (seen >= PROBATION_ROWS) {
                resting = optional && passed > seen * MOST_PASSING;
                beginProbation();
            }
            return rest;
        }

        double nanosPerRowRemoved() {
            return removed == 0 ? Double.POSITIVE_INFINITY : (double) nanos / removed;
        }
    }
}
