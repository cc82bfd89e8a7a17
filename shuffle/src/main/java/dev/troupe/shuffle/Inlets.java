package dev.troupe.shuffle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/**
 * All feeds of one reader as one. Only a few are downloaded at a time, so that neither the memory for them nor the
 * search for a block grows with the cluster. Thread-safe.
 */
final class Inlets implements Inlet {
    /** Downloads go first, since taking their blocks lets more come. Local blocks fill the waits. */
    private final List<Inlet> open = new ArrayList<>();

    private final Deque<Download> waiting;

    Inlets(List<Inlet> local, List<Download> remote, int downloads) {
        waiting = new ArrayDeque<>(remote);
        while (open.size() < downloads && !waiting.isEmpty()) {
            open.add(startNext());
        }
        open.addAll(local);
    }

    @Override
    public @Nullable Block take() {
        for (Inlet inlet : snapshot()) {
            Block block = inlet.take();
            if (block != null) {
                return block;
            }
        }
        return null;
    }

    @Override
    public synchronized boolean isExhausted() {
        return snapshot().isEmpty();
    }

    @Override
    public synchronized void close() {
        waiting.clear();
        open.forEach(Inlet::close);
    }

    /** The inlets that may still have blocks. Taking one can wake others, so that happens outside the lock. */
    private synchronized List<Inlet> snapshot() {
        for (ListIterator<Inlet> each = open.listIterator(); each.hasNext(); ) {
            Inlet inlet = each.next();
            if (inlet.isExhausted()) {
                each.remove();
                if (inlet instanceof Download && !waiting.isEmpty()) {
                    each.add(startNext());
                }
            }
        }
        return List.copyOf(open);
    }

    private Download startNext() {
        Download download = waiting.remove();
        download.start();
        return download;
    }
}
