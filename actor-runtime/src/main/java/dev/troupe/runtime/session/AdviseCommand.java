package dev.troupe.runtime.session;

import dev.troupe.optimizer.advise.Advice;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.syntax.Statement;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** {@code ADVISE DISTRIBUTION}. It plans the queries, and runs none. */
final class AdviseCommand {
    /** On one node no layout moves anything, so the advice there is for a small cluster. */
    private static final int ASSUMED_NODES = 3;

    private AdviseCommand() {}

    static Reply run(Statement.Advise advise, CommandQueries runner) {
        StatementScope scope = runner.scope();
        int workers = runner.engine().workers();
        Reply reply = Reply.of(
                new StructField("table_name", Primitive.STRING, false),
                new StructField("layout", Primitive.STRING, false),
                new StructField("verdict", Primitive.STRING, false),
                new StructField("bytes_moved", Primitive.BIGINT, false),
                new StructField("bytes_by_query", Primitive.STRING, false),
                new StructField("bytes_saved", Primitive.BIGINT, false),
                new StructField("statement", Primitive.STRING, true),
                new StructField("reason", Primitive.STRING, false));
        List<Advice> advised;
        try (RecursionRows kept = new RecursionRows(runner)) {
            List<Query> queries = advise.queries().stream()
                    .map(query -> runner.runnable(scope.analyze(query), kept))
                    .toList();
            advised = scope.optimizer(workers > 1 ? workers : ASSUMED_NODES).advise(queries);
        }
        for (Advice advice : advised) {
            reply.row(
                    advice.table(),
                    advice.layout(),
                    advice.verdict().name().toLowerCase(Locale.ROOT),
                    advice.bytesMoved(),
                    advice.bytesByQuery().stream().map(String::valueOf).collect(Collectors.joining(", ")),
                    advice.bytesSaved(),
                    advice.statement(),
                    advice.reason());
        }
        return reply;
    }
}
