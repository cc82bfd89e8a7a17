package dev.troupe.runtime.session;

import static dev.troupe.runtime.session.ChangedRows.call;
import static dev.troupe.runtime.session.ChangedRows.join;
import static dev.troupe.runtime.session.ChangedRows.name;
import static dev.troupe.runtime.session.ChangedRows.number;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.runtime.schedule.Repeatability;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.Transaction;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Relation.JoinType;
import dev.troupe.syntax.RowChange;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One {@code DELETE}, {@code UPDATE} or {@code MERGE}. A first query finds the files that have rows to change, and a
 * second one writes all their rows anew.
 */
final class ChangeCommands {
    private final CommandQueries queries;
    private final StatementScope scope;
    private final StoredTable table;
    private final String alias;

    ChangeCommands(CommandQueries queries, List<String> table, String alias) {
        this.queries = queries;
        this.scope = queries.scope();
        this.table = WriteCommands.managed(scope.stored(table), "Changing rows");
        this.alias = alias;
    }

    /** Returns the number of changed rows, or 0 if the session does not ask for it. */
    long change(RowChange change) {
        List<DataFile> touched = touched(new Relation.Filter(target(table.withFileNumbers()), change.condition()))
                .orElse(table.files());
        Relation target = target(table.over(touched));
        long count = count(target, List.of(change));
        replace(touched, new ChangedRows(scope, table.schema(), alias, alias).changed(target, List.of(change)));
        return count;
    }

    /** Returns what {@link #change} does. */
    long merge(CatalogCommand.Merge merge) {
        String sourceAlias = switch (merge.source()) {
            case Relation.Aliased aliased -> aliased.alias();
            case Relation.Named named -> named.name().getLast();
            default -> "source";
        };
        Relation source = new Relation.Aliased(merge.source(), sourceAlias, List.of(), Origin.UNKNOWN);
        Relation matching = join(JoinType.SEMI, target(table.withFileNumbers()), source, merge.on());
        if (Plans.anyMatch(
                scope.analyze(matching).plan(), plan -> plan instanceof Join && !Plans.isDeterministic(plan))) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY, "The conditions that MERGE joins on must be deterministic.");
        }
        if (!isRepeatable(scope.analyze(source))) {
            // The optimizer computes a random relation once, however often a query has it.
            source = new Relation.Filter(source, call("<", call("rand", number(0)), number(1)));
        }
        List<DataFile> touched = !merge.onlyInTarget().isEmpty()
                ? table.files()
                : merge.matched().isEmpty() ? List.of() : touched(matching).orElse(table.files());

        ChangedRows rows = new ChangedRows(scope, table.schema(), alias, sourceAlias);
        Relation target = target(table.over(touched));
        Relation result = rows.changed(join(JoinType.ANTI, target, source, merge.on()), merge.onlyInTarget());
        if (merge.matched().isEmpty()) {
            result = union(result, rows.changed(join(JoinType.SEMI, target, source, merge.on()), List.of()));
        } else if (!merge.matched()
                .equals(List.of(new RowChange(new Expr.Literal(true, Primitive.BOOLEAN), new RowChange.Delete())))) {
            result = union(result, rows.changed(rows.matches(target, source, merge.on()), merge.matched()));
        }
        if (!merge.onlyInSource().isEmpty()) {
            result = union(
                    result,
                    rows.inserted(
                            join(JoinType.ANTI, source, target(table.over(table.files())), merge.on()),
                            merge.onlyInSource()));
        }
        long count = count(join(JoinType.ANTI, target, source, merge.on()), merge.onlyInTarget())
                + count(
                        join(JoinType.ANTI, source, target(table.over(table.files())), merge.on()),
                        merge.onlyInSource())
                + (merge.matched().stream()
                                .allMatch(
                                        change -> change.condition().equals(new Expr.Literal(true, Primitive.BOOLEAN)))
                        ? count(join(JoinType.SEMI, target, source, merge.on()), merge.matched())
                        : count(rows.matches(target, source, merge.on()), merge.matched()));
        replace(touched, result);
        return count;
    }

    /** How many of the rows some change applies to. That takes a query, which is not run unless the session asks. */
    private long count(Relation rows, List<RowChange> changes) {
        if (changes.isEmpty() || !scope.settings().get(Setting.UPDATE_COUNTS)) {
            return 0;
        }
        Expr applies = new Expr.Case(
                changes.stream()
                        .map(change -> new Expr.When(change.condition(), number(1)))
                        .toList(),
                new Expr.Literal(null, Primitive.INT),
                Origin.UNKNOWN);
        Relation marks = new Relation.Select(rows, List.of(new Expr.Alias(applies, "mark")));
        return queries.rows(scope.analyze(new Relation.Select(marks, List.of(call("count", name("mark"))))))
                .getFirst()
                .getLong(0);
    }

    /** The files of these rows of the table; empty if a second query might choose other rows. */
    private Optional<List<DataFile>> touched(Relation rows) {
        Query query = scope.analyze(
                new Relation.Distinct(new Relation.Select(rows, List.of(name(alias, StoredTable.FILE_NUMBER)))));
        return isRepeatable(query)
                ? Optional.of(queries.rows(query).stream()
                        .map(row -> table.files().get(row.getInt(0)))
                        .toList())
                : Optional.empty();
    }

    private boolean isRepeatable(Query query) {
        try (RecursionRows kept = new RecursionRows(queries)) {
            return Repeatability.holdsFor(scope.optimizer(1).plan(queries.runnable(query, kept)));
        }
    }

    private void replace(List<DataFile> files, Relation rows) {
        Query query =
                scope.assign(scope.analyze(rows), table.positions(table.schema().names()), table.schema());
        Set<DataFile> replaced = Set.copyOf(files);
        KeyChecks checks = new KeyChecks(queries);
        queries.run(
                query,
                queries.catalog()
                        .load(
                                table,
                                Destination.Purpose.NEW_ROWS,
                                added -> queries.catalog().update(change -> {
                                    if (!change.follow(table).files().equals(table.files())) {
                                        throw Transaction.conflict(table);
                                    }
                                    change.write(table, replaced::contains, added);
                                    checks.ofWrite(change.current(), table.name(), added.files(), !replaced.isEmpty());
                                })));
    }

    private Relation target(Table rows) {
        return new Relation.Aliased(scope.relationOf(rows), alias, List.of(), Origin.UNKNOWN);
    }

    private static Relation union(Relation first, Relation second) {
        return new Relation.SetOperation(Relation.SetOperator.UNION, true, first, second, Origin.UNKNOWN);
    }
}
