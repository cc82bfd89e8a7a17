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
        Measurements run = analyze
                ? engine.measure(
                        workers -> plan(workers, cancellation),
                        scope.settings(),
                        options.contains(ExplainOption.TIMING),
                        cancellation::passOnTo)
                : planOnly(cancellation);
        String text = options.contains(ExplainOption.JSON)
                ? Profiler.of(run).toJson()
                : preface + StageText.of(run.plan(), options, analyze ? Profiler.of(run) : null);
        return Reply.of(new StructField("plan", Primitive.STRING, false)).row(text);
    }

    private Measurements planOnly(Cancellation cancellation) {
        long start = System.nanoTime();
        StagedPlan plan = plan(Math.max(1, engine.workers()), cancellation);
        return new Measurements(plan, System.nanoTime() - start, 0, List.of());
    }

    private StagedPlan plan(int workers, Cancellation cancellation) {
        Query query = new CommandQueries(engine, scope, cancellation).runnable(scope.analyze(explain.relation()));
        Optimizer.Explained explained =
                scope.optimizer(workers).explain(query, explain.options().contains(ExplainOption.EXTENDED));
        preface = explained.preface();
        return explained.plan();
    }
}
