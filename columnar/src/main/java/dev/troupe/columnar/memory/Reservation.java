package dev.troupe.columnar.memory;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One owner's account with the {@link MemoryBudget}. Accounts nest (task, operator), and closing one closes those
 * below it, so that a failed query leaks nothing. Thread-safe.
 */
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final @Nullable Reservation parent;
    private final String owner;
    /** Shared by a whole tree of accounts. It is never held while the budget reclaims. */
    private final Object lock;

    private final Set<Reservation> children = new HashSet<>();
    private long bytes;
    private long peak;
    private long spilled;
    private boolean closed;

    Reservation(MemoryBudget budget, @Nullable Reservation parent, String owner) {
        this.budget = budget;
        this.parent = parent;
        this.owner = owner;
        this.lock = parent == null ? new Object() : parent.lock;
    }

    public Reservation child(String childOwner) {
        Reservation child = new Reservation(budget, this, childOwner);
        synchronized (lock) {
            child.closed = closed;
            children.add(child);
        }
        return child;
    }

    /** Reserves more, evicting caches if need be, or fails with {@code OUT_OF_MEMORY}. */
    public void grow(long more) {
        budget.take(more, owner);
        book(more);
    }

    /** Reserves more only if the budget has that much free. */
    public boolean tryGrow(long more) {
        boolean taken = budget.tryTake(more);
        if (taken) {
            book(more);
        }
        return taken;
    }

    public void shrink(long less) {
        synchronized (lock) {
            if (!closed) {
                add(-less);
                budget.give(less);
            }
        }
    }

    /** What this account and those below it hold. */
    public long bytes() {
        synchronized (lock) {
            return bytes;
        }
    }

    /** Notes that the owner has written so many bytes to disk for want of memory. */
    public void noteSpilled(long more) {
        synchronized (lock) {
            for (Reservation account = this; account != null; account = account.parent) {
                account.spilled += more;
            }
        }
    }

    public long spilled() {
        synchronized (lock) {
            return spilled;
        }
    }

    public long peak() {
        synchronized (lock) {
            return peak;
        }
    }

    @Override
    public void close() {
        synchronized (lock) {
            List.copyOf(children).forEach(Reservation::close);
            shrink(bytes);
            closed = true;
            if (parent != null) {
                parent.children.remove(this);
            }
        }
    }

    private void book(long taken) {
        synchronized (lock) {
            if (closed) {
                // A thread may still be finishing a batch of a cancelled query.
                budget.give(taken);
            } else {
                add(taken);
            }
        }
    }

    private void add(long change) {
        for (Reservation account = this; account != null; account = account.parent) {
            account.bytes += change;
            account.peak = Math.max(account.peak, account.bytes);
        }
    }
}
