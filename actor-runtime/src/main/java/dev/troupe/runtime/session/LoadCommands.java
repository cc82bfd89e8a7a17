package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.runtime.Engine;
import dev.troupe.spi.Result;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.storage.load.Load;
import dev.troupe.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The statements that run a query into a {@link Load}, and commit it once every task has reported. */
final class LoadCommands {
    private final Engine engine;
    private final StatementScope scope;

    LoadCommands(Engine engine, StatementScope scope) {
        this.engine = engine;
        this.scope = scope;
    }

    Reply write(Statement.Write write, Cancellation cancellation) {
        Query query = scope.analyze(write.relation());
        engine.storage()
                .write(query.schema(), write.format(), write.path(), write.mode(), write.options())
                .ifPresent(load -> run(query, load, cancellation));
        return Reply.nothing();
    }

    Reply analyze(Statement.Analyze analyze, Cancellation cancellation) {
        List<String> name = analyze.table();
        if (scope.isView(name)) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "`%s` is a temporary view, which has nowhere to keep statistics. Use CREATE TABLE ... USING orc LOCATION."
                            .formatted(name.getFirst()));
        }
        Catalog.Survey survey =
                engine.storage().catalog().survey(name, analyze.columns()).orElseThrow(() -> scope.notFound(name));
        // With no columns only the row count is asked for, and the footers always have that.
        if (!survey.columns().isEmpty()) {
            run(Analyzer.scan(survey.table(), survey.columns()), survey.load(), cancellation);
        }
        return Reply.nothing();
    }

    private void run(Query query, Load load, Cancellation cancellation) {
        try (load) {
            List<byte[]> reports = new ArrayList<>();
            Engine.Planning planning = workers -> scope.optimizer(workers).plan(query, load.destination());
            // The result closes first, so no task is still writing when the load clears up.
            try (Result result = engine.run(planning, scope.settings())) {
                cancellation.passOnTo(result);
                for (Row row = result.next(); row != null; row = result.next()) {
                    reports.add((byte[]) Objects.requireNonNull(row.get(0)));
                }
            }
            cancellation.check();
            load.commit(reports);
        }
    }
}
