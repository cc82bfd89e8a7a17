package dev.troupe.optimizer.analyze;

import dev.troupe.syntax.Relation;
import java.util.List;

/** Analyzes any relation, and itself those that only give names. */
final class Relations {
    private Relations() {}

    static Analyzed analyze(Relation relation, Environment environment) {
        Analysis analysis = environment.analysis();
        if (relation instanceof Relation.Tagged tagged) {
            // A tag is no operator, and does not count towards the limits.
            Analyzed result = analysis.isCached(tagged.tag())
                    ? Caching.analyze(tagged, environment)
                    : analyze(tagged.input(), environment);
            analysis.tags().add(tagged.tag(), result.scope());
            return result;
        }
        analysis.enterRelation();
        Analyzed result = switch (relation) {
            case Relation.Named named -> Sources.named(named, environment);
            case Relation.Read read -> Sources.read(read, analysis);
            case Relation.Values values -> Sources.values(values, environment);
            case Relation.Local local -> Sources.local(local, analysis);
            case Relation.TableFunction function -> Sources.function(function, environment);
            case Relation.Aliased aliased -> aliased(aliased, analyze(aliased.input(), environment));
            case Relation.Pinned pinned -> analyze(pinned.input(), environment.within(pinned));
            case Relation.Tagged _ -> throw new IllegalStateException("Handled above");
            case Relation.Lateral lateral -> analyze(lateral.input(), environment);
            case Relation.Once once -> analyze(once.input(), environment);
            case Relation.With with -> CommonTables.with(with, environment);
            case Relation.Recursive recursive -> Recursions.analyze(recursive, environment);
            case Relation.Filter filter -> Clauses.filter(filter, analyze(filter.input(), environment), environment);
            case Relation.Qualify qualify ->
                Clauses.qualify(qualify, analyze(qualify.input(), environment), environment);
            case Relation.Pivot pivot -> Pivots.pivot(pivot, analyze(pivot.input(), environment), environment);
            case Relation.Unpivot unpivot ->
                Unpivots.unpivot(unpivot, analyze(unpivot.input(), environment), environment);
            case Relation.Sort sort -> Clauses.sort(sort, analyze(sort.input(), environment), environment);
            case Relation.SortWithin(Relation.Sort sort) ->
                Arrangements.sortWithin(sort, analyze(sort.input(), environment), environment);
            case Relation.Repartition repartition ->
                Arrangements.repartition(repartition, analyze(repartition.input(), environment), environment);
            case Relation.MapPartitions map ->
                Arrangements.mapPartitions(map, analyze(map.input(), environment), analysis);
            case Relation.Hinted hinted -> analysis.hints().analyze(hinted, environment);
            case Relation.Limit limit -> Clauses.limit(limit, analyze(limit.input(), environment), environment);
            case Relation.Select select -> SelectList.select(select, analyze(select.input(), environment), environment);
            case Relation.Grouped grouped ->
                SelectList.grouped(grouped, analyze(grouped.input(), environment), environment);
            case Relation.WithColumns with -> ColumnEdits.withColumns(with, environment);
            case Relation.DropColumns drop -> ColumnEdits.drop(drop, analyze(drop.input(), environment), analysis);
            case Relation.RenameColumn rename -> ColumnEdits.rename(rename, analyze(rename.input(), environment));
            case Relation.RenameAll rename ->
                ColumnEdits.renameAll(rename.names(), analyze(rename.input(), environment), rename.origin());
            case Relation.Join join -> Joins.join(join, environment);
            case Relation.SetOperation operation -> SetOperations.analyze(operation, environment);
            case Relation.Distinct distinct -> SetOperations.distinct(analyze(distinct.input(), environment));
        };
        analysis.hints().saw(relation, result, analysis.depth());
        analysis.leave();
        return result;
    }

    /** The relation under a new name, which hides all the names inside it. */
    static Analyzed qualified(Analyzed input, List<String> qualifier) {
        List<Field> fields = input.scope().fields().stream()
                .map(field -> new Field(qualifier, field.name(), field.column()))
                .toList();
        return new Analyzed(input.plan(), new Scope(fields));
    }

    private static Analyzed aliased(Relation.Aliased aliased, Analyzed input) {
        return qualified(
                aliased.columns().isEmpty() ? input : ColumnEdits.renameAll(aliased.columns(), input, aliased.origin()),
                List.of(aliased.alias()));
    }
}
