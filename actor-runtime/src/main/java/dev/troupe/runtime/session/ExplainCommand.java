package dev.troupe.runtime.session;

import dev.troupe.optimizer.Optimizer;
import dev.troupe.optimizer.explain.StageText;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.runtime.Engine;
import dev.troupe.runtime.profile.Measurements;
import dev.troupe.runtime.profile.Profiler;
import dev.troupe.syntax.ExplainOption;
import dev.troupe.syntax.Statement;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Set;

/** {@code EXPLAIN} in all its forms. */
final class ExplainCommand {
    private final Engine engine;
    private final StatementScope scope;
    private final Statement.Explain explain;
    /** Set by planning, whose thread is done with it by the time that the query runs. */
    private volatile String preface = "";

    ExplainCommand(Engine engine, StatementScope scope, Statement.Explain explain) {
        this.engine = engine;
        this.scope = scope;
        this.explain = explain;
    }

    Reply run(Cancellation cancellation) {
        Set<ExplainOption> options = explain.options();
        boolean analyze = options.contains(ExplainOption.ANALYZE);
        CommandQueries queries = new CommandQueries(engine, scope, cancellation);
        Measurements run;
        try (RecursionRows kept = new RecursionRows(queries)) {
            Engine.Planning planning =
                    workers -> plan(queries.runnable(scope.analyze(explain.relation()), kept), workers);
            run = analyze
                    ? engine.measure(
                            planning, scope.settings(), options.contains(ExplainOption.TIMING), cancellation::passOnTo)
                    : planOnly(planning);
        }
        String text = options.contains(ExplainOption.JSON)
                ? Profiler.of(run).toJson()
                : preface + StageText.of(run.plan(), options, analyze ? Profiler.of(run) : null);
        return Reply.of(new StructField("plan", Primitive.STRING, false)).row(text);
    }

    private Measurements planOnly(Engine.Planning planning) {
        long start = System.nanoTime();
        StagedPlan plan = planning.plan(Math.max(1, engine.workers()));
        return new Measurements(plan, System.nanoTime() - start, 0, List.of());
    }

    private StagedPlan plan(Query query, int workers) {
        Optimizer.Explained explained =
                scope.optimizer(workers).explain(query, explain.options().contains(ExplainOption.EXTENDED));
        preface = explained.preface();
        return explained.plan();
    }
}
