package dev.troupe.execution.join;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.execution.filter.Bounds;
import dev.troupe.execution.filter.FilterBoard;
import dev.troupe.execution.filter.FilterBuilder;
import dev.troupe.execution.filter.Members;
import dev.troupe.execution.pipeline.Context;
import dev.troupe.execution.pipeline.Job;
import dev.troupe.execution.pipeline.Route;
import dev.troupe.execution.rows.RowStore;
import dev.troupe.execution.spill.SpilledRows;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The dynamic filters that one join makes of its build side. */
record JoinFilters(List<Operator.FilterSource> sources, FilterBoard board) {
    /** What a filter and a spare copy of a key take. */
    private static final int BYTES_PER_KEY = 24;

    static JoinFilters none() {
        return new JoinFilters(List.of(), new FilterBoard());
    }

    /** Runs {@code probe} with the filters of a table. */
    Job around(JoinShape shape, JoinTable table, Context context, Supplier<Job> probe) {
        return around(probe, source -> {
            BuildSide.Key key = table.side().keys().get(source.key());
            DataType type = shape.keys().get(source.key()).build().type();
            return publish(
                    source,
                    new FilterBuilder(key.values(), table.side().size(), type, context),
                    key.bounds(),
                    table.exactKeys());
        });
    }

    /** Runs {@code probe} with the filters of rows on disk, as far as their keys alone fit in memory. */
    Job around(JoinShape shape, List<SpilledRows> build, Context context, Supplier<Job> probe) {
        long rows = build.stream().mapToLong(SpilledRows::rows).sum();
        return around(
                probe,
                source -> context.scoped("dynamic filter", own -> {
                    ColumnRef key = (ColumnRef) shape.keys().get(source.key()).build();
                    boolean number = BuildSide.fitsInLong(key.type());
                    long need = number
                            ? rows * BYTES_PER_KEY
                            : build.stream()
                                    .mapToLong(part -> part.need(BYTES_PER_KEY))
                                    .sum();
                    if (rows > RowStore.ROOMY_ROWS
                            || !FilterBuilder.mayPay(rows, board.audience(source.filterId()))
                            || !own.memory().tryPledge(need)) {
                        return Job.nothing();
                    }
                    RowStore keys = new RowStore(List.of(key), own);
                    return new Job.Sequence(build.stream()
                                    .map(part -> Job.defer(() -> part.input(own)
                                            .picking(List.of(key))
                                            .into(Route.to(() -> keys))))
                                    .toList())
                            .then(() -> keys.assemble(all -> publish(
                                    source,
                                    new FilterBuilder(all.column(0), all.size(), key.type(), context),
                                    number ? Bounds.of((LongVector) all.column(0), all.size()) : null,
                                    null)));
                }));
    }

    private Job around(Supplier<Job> probe, Function<Operator.FilterSource, Job> publisher) {
        return new Job.Sequence(sources.stream()
                        .filter(source -> board.audience(source.filterId()) > 0)
                        .map(source -> Job.defer(() -> publisher.apply(source)))
                        .toList())
                .then(probe)
                .then(() -> Job.run(() -> sources.forEach(source -> board.withdraw(source.filterId()))));
    }

    private Job publish(
            Operator.FilterSource source, FilterBuilder builder, @Nullable Bounds bounds, @Nullable Members exact) {
        return builder.build(
                bounds, exact, board.audience(source.filterId()), filter -> board.publish(source.filterId(), filter));
    }
}
