package dev.troupe.optimizer.analyze;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.optimizer.recursion.CachedRows;
import dev.troupe.syntax.Relation;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a scan of {@link CachedRows} in place of a relation that the session caches. */
final class Caching {
    private Caching() {}

    static Analyzed analyze(Relation.Tagged tagged, Environment environment) {
        Analysis analysis = environment.analysis();
        // A view of the catalog has just been looked up, and its rows depend on its own definition too.
        boolean isView = !analysis.sources().isEmpty()
                && analysis.sources().getLast() instanceof Relation.Tagged last
                && last.tag() == tagged.tag();
        int earlier = analysis.sources().size() - (isView ? 1 : 0);
        Analyzed input = Relations.analyze(tagged.input(), environment);
        List<SortKey> order = orderOf(input.plan());
        List<ColumnRef> columns = Stream.concat(
                        input.scope().columns().stream(), order.stream().map(SortKey::column))
                .distinct()
                .toList();
        if (columns.isEmpty()
                || !input.plan().output().containsAll(columns)
                || columns.stream().anyMatch(column -> column.type().contains(Caching::holdsNothing))) {
            return input;
        }
        List<Integer> ordinals = IntStream.range(0, columns.size()).boxed().toList();
        StructType schema = new StructType(ordinals.stream()
                .map(i -> new StructField("c" + i, columns.get(i).type()))
                .toList());
        Query query = new Query(
                new Project(
                        input.plan(), columns.stream().map(Assignment::identity).toList()),
                columns,
                schema,
                analysis.ids());
        List<Object> sources = List.copyOf(
                analysis.sources().subList(earlier, analysis.sources().size()));
        Scan scan = new Scan(new CachedRows(tagged.tag(), query, sources), columns, ordinals);
        // Files keep no order, so the keys are kept and the rows are sorted again.
        return new Analyzed(
                order.isEmpty() ? scan : new Sort(scan, order),
                new Scope(input.scope().fields()));
    }

    private static List<SortKey> orderOf(Plan plan) {
        return switch (plan) {
            case Sort sort -> sort.keys();
            case Project _, Filter _, Limit _ -> orderOf(plan.inputs().getFirst());
            case Share share -> orderOf(share.body());
            default -> List.of();
        };
    }

    /** No file has a column of such a type. */
    private static boolean holdsNothing(DataType type) {
        return type instanceof StructType struct && struct.size() == 0;
    }
}
