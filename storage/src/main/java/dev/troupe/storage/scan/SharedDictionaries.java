package dev.troupe.storage.scan;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.storage.table.FileIdentity;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The dictionaries that the readers of one scan are using, so that readers in one section hold one copy. Thread-safe. */
public final class SharedDictionaries {
    private record Key(FileIdentity file, int section, Object column) {}

    private final Reservation memory;
    private final Map<Key, Loan> loans = new HashMap<>();

    public SharedDictionaries(Reservation memory) {
        this.memory = memory;
    }

    /** Equal values of {@code column} stand for the same column, read as the same type. */
    public synchronized Loan borrow(FileIdentity file, Section section, Object column) {
        Loan loan = loans.computeIfAbsent(new Key(file, section.number(), column), Loan::new);
        loan.borrowers++;
        return loan;
    }

    private synchronized void giveBack(Loan loan) {
        if (--loan.borrowers == 0) {
            loans.remove(loan.key);
            loan.held.close();
        }
    }

    /** One dictionary. Each borrower closes it once. */
    public final class Loan implements AutoCloseable {
        private final Key key;
        private final Reservation held = memory.child("dictionary of a column");
        private int borrowers;
        private @Nullable Dictionary dictionary;

        private Loan(Key key) {
            this.key = key;
        }

        /** The first borrower reads the dictionary. Others wait for that, no longer than it would take them too. */
        public synchronized Dictionary get(Function<Reservation, Dictionary> reader) {
            if (dictionary == null) {
                dictionary = reader.apply(held);
            }
            return dictionary;
        }

        @Override
        public void close() {
            giveBack(this);
        }
    }
}
