package dev.troupe.runtime.session;

import dev.troupe.Row;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.recursion.Fixpoints;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.profile.MeasuredResult;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.storage.load.Load;
import dev.troupe.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs the queries that a command needs, and stops them if it is cancelled. */
record CommandQueries(Engine engine, StatementScope scope, Cancellation cancellation) {
    Catalog catalog() {
        return engine.storage().catalog();
    }

    /** All rows of a query that has few. */
    List<Row> rows(Query query) {
        return rows(workers -> scope.optimizer(workers).plan(runnable(query)));
    }

    /** The query with its cached rows, and with those of its recursions, each level of which is a query of its own. */
    Query runnable(Query query) {
        return Fixpoints.resolve(scope.withCachedRows(query, this), this::rows);
    }

    /** Starts a user's query. */
    MeasuredResult start(Relation relation) {
        MeasuredResult result = engine.run(
                workers -> scope.optimizer(workers).plan(runnable(scope.analyze(relation))), scope.settings());
        return cancellation.requestedThrough(result);
    }

    /** Runs a query into a load, and commits that once every task has reported. */
    void run(Query query, Load load) {
        try (load) {
            List<Row> reports = rows(workers -> scope.optimizer(workers).plan(runnable(query), load.destination()));
            load.commit(reports.stream()
                    .map(row -> (byte[]) Objects.requireNonNull(row.get(0)))
                    .toList());
        }
    }

    /** No task is still at work when this returns or fails. */
    private List<Row> rows(Engine.Planning planning) {
        List<Row> rows = new ArrayList<>();
        try (MeasuredResult result = engine.run(planning, scope.settings())) {
            cancellation.passOnTo(result);
            for (Row row = result.next(); row != null; row = result.next()) {
                rows.add(row);
            }
        }
        cancellation.check();
        return rows;
    }
}
