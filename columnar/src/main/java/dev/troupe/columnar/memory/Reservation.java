package dev.troupe.columnar.memory;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One owner's account with the {@link MemoryBudget}. Accounts nest (task, operator), and closing one closes those
 * below it and their spill files, so that a failed query leaks nothing. Thread-safe.
 */
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final @Nullable Reservation parent;
    private final String owner;
    /** Shared by a whole tree of accounts. It is never held while the budget reclaims. */
    private final Object lock;

    private final Set<Reservation> children = new HashSet<>();
    private @Nullable SpillFile file;
    private volatile long bytes;
    private volatile long pledged;
    private volatile boolean abandoned;
    private long peak;
    private long spilled;
    private boolean closed;

    Reservation(MemoryBudget budget, @Nullable Reservation parent, String owner) {
        this.budget = budget;
        this.parent = parent;
        this.owner = owner;
        this.lock = parent == null ? new Object() : parent.lock;
    }

    /** An account below this one, for the same owner. */
    public Reservation child() {
        return child(owner);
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
        return bytes;
    }

    /** The most that an owner who can spill should hold, as things stand. */
    public long allowance() {
        return budget.allowance(bytes + pledged);
    }

    /**
     * Announces that the owner will need so many bytes besides what it holds, if that is within its allowance. The pledge
     * replaces the last one, and lowers the allowances of others. It reserves nothing, and so evicts no cache.
     */
    public boolean tryPledge(long more) {
        synchronized (lock) {
            boolean fits = bytes + more <= allowance();
            if (fits && !closed) {
                budget.pledge(more - pledged);
                pledged = more;
            }
            return fits;
        }
    }

    public void endPledge() {
        synchronized (lock) {
            budget.pledge(-pledged);
            pledged = 0;
        }
    }

    /** This account's own file. */
    public SpillFile file() {
        synchronized (lock) {
            if (file == null) {
                file = new SpillFile(budget.disk(), this);
            }
            if (closed) {
                file.close();
            }
            return file;
        }
    }

    /** Makes the files of this account and those below it fail from now on, which cuts a long spill short. */
    public void abandon() {
        abandoned = true;
    }

    /** Fails if this account has been {@linkplain #abandon abandoned}. */
    public void checkWanted() {
        for (Reservation account = this; account != null; account = account.parent) {
            if (account.abandoned) {
                throw new TroupeException(ErrorCode.QUERY_CANCELLED, "The query was cancelled.");
            }
        }
    }

    String owner() {
        return owner;
    }

    /** Notes that the owner has written so many bytes to disk for want of memory. */
    void noteSpilled(long more) {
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
            endPledge();
            if (file != null) {
                file.close();
            }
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
            long held = account.bytes + change;
            account.bytes = held;
            account.peak = Math.max(account.peak, held);
        }
    }
}
