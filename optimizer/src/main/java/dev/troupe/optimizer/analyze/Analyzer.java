package dev.troupe.optimizer.analyze;

import dev.troupe.config.Settings;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import java.util.List;

/** Analyzes queries. Every column of the result has a fresh id, and nothing later uses names. */
public final class Analyzer {
    private Analyzer() {}

    public static Query analyze(Relation relation, Namespace namespace, Settings settings) {
        throw new UnsupportedOperationException();
    }

    /** All rows of the listed columns of a table, by position. */
    public static Query scan(Table table, List<Integer> columns) {
        throw new UnsupportedOperationException();
    }
}
