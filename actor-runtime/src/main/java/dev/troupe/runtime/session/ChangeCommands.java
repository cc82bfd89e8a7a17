package dev.troupe.runtime.session;

import static dev.troupe.runtime.session.ChangedRows.join;
import static dev.troupe.runtime.session.ChangedRows.name;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.runtime.schedule.Repeatability;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.Transaction;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.load.TableSink;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Relation.JoinType;
import dev.troupe.syntax.RowChange;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One {@code DELETE}, {@code UPDATE} or {@code MERGE}. A first query finds the files that have rows to change, and a
 * second one writes all their rows anew, and counts those that it changes.
 */
final class ChangeCommands {
    private static final String SOURCE = "source of the rows";

    private final CommandQueries queries;
    private final StatementScope scope;
    private final List<Relation.Aliased> definitions;
    private final StoredTable table;
    private final String alias;

    ChangeCommands(CommandQueries queries, List<Relation.Aliased> definitions, List<String> table, String alias) {
        this.definitions = definitions;
        this.queries = queries;
        this.scope = queries.scope();
        this.table = WriteCommands.managed(scope.stored(table), "Changing rows");
        this.alias = alias;
    }

    /** Returns the number of changed rows. */
    long change(RowChange change) {
        List<DataFile> touched = touched(new Relation.Filter(target(table.withFileNumbers()), change.condition()))
                .orElse(table.files());
        ChangedRows rows = new ChangedRows(scope, table.schema(), alias, alias, this::analyze);
        return replace(touched, rows.changed(target(table.over(touched)), List.of(change)));
    }

    /** Returns the number of changed rows. Each of the three kinds of row comes from a join of its own. */
    long merge(CatalogCommand.Merge merge) {
        String sourceAlias = switch (merge.source()) {
            case Relation.Aliased aliased -> aliased.alias();
            case Relation.Named named -> named.name().getLast();
            default -> "source";
        };
        // Were the joins to disagree on which rows match, a row would be lost or doubled.
        Query given = analyze(merge.source());
        requireRepeatable(merge.on(), aliased(placeholder(given.schema()), sourceAlias));
        Relation.Aliased definition =
                aliased(isRepeatable(given) ? merge.source() : new Relation.Once(merge.source()), SOURCE);
        UnaryOperator<Relation> withSource = body -> new Relation.With(List.of(definition), body);
        Relation source = aliased(new Relation.Named(List.of(SOURCE), Origin.UNKNOWN), sourceAlias);

        List<RowChange> matched = merge.matched();
        List<DataFile> touched = !merge.onlyInTarget().isEmpty()
                ? table.files()
                : matched.isEmpty()
                        ? List.of()
                        : touched(withSource.apply(matching(source, merge.on())))
                                .orElse(table.files());
        ChangedRows rows =
                new ChangedRows(scope, table.schema(), alias, sourceAlias, query -> analyze(withSource.apply(query)));
        Relation target = target(table.over(touched));
        Relation result = rows.changed(join(JoinType.ANTI, target, source, merge.on()), merge.onlyInTarget());
        if (matched.isEmpty()) {
            result = union(result, rows.changed(join(JoinType.SEMI, target, source, merge.on()), List.of()));
        } else if (!deletesAll(matched.getFirst())) {
            result = union(result, rows.changed(rows.matches(target, source, merge.on()), matched));
        }
        if (!merge.onlyInSource().isEmpty()) {
            Relation unmatched = join(JoinType.ANTI, source, target(table.over(table.files())), merge.on());
            result = union(result, rows.inserted(unmatched, merge.onlyInSource()));
        }
        return replace(touched, withSource.apply(result));
    }

    private static boolean deletesAll(RowChange change) {
        return change.isUnconditional() && change.action() instanceof RowChange.Delete;
    }

    /** The table's rows that have a match, with the numbers of their files. */
    private Relation matching(Relation source, Expr on) {
        return join(JoinType.SEMI, target(table.withFileNumbers()), source, on);
    }

    /** Stands for the source where only the condition is to be judged. With fewer rows, the optimizer would drop the join. */
    private static Relation placeholder(StructType source) {
        StructType schema = new StructType(source.fields().stream()
                .map(field -> new StructField(field.name(), field.dataType()))
                .toList());
        return new Relation.Local(schema, Collections.nCopies(2, new Row(schema, new Object[schema.size()])));
    }

    private void requireRepeatable(Expr on, Relation source) {
        Query query = analyze(matching(source, on));
        if (Plans.anyMatch(query.plan(), plan -> !Plans.isDeterministic(plan))
                || (Plans.anyMatch(query.plan(), DependentJoin.class::isInstance) && !isRepeatable(query))) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "The condition that MERGE joins on must give the same answer each time. Move what may vary, such as rand() or a subquery with LIMIT, into the source.");
        }
    }

    /** The files of these rows of the table; empty if a second query might choose other rows. */
    private Optional<List<DataFile>> touched(Relation rows) {
        Query query = analyze(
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

    private long replace(List<DataFile> files, Relation rows) {
        StructType columns = table.schema().add(ChangedRows.COUNT);
        Query query = scope.assign(
                analyze(rows), IntStream.range(0, columns.size()).boxed().toList(), columns);
        Set<DataFile> replaced = Set.copyOf(files);
        KeyChecks checks = new KeyChecks(queries);
        Load load = queries.catalog()
                .load(
                        table,
                        Destination.Purpose.CHANGED_ROWS,
                        added -> queries.catalog().update(change -> {
                            if (!change.follow(table).files().equals(table.files())) {
                                throw Transaction.conflict(table);
                            }
                            change.write(table, replaced::contains, added);
                            checks.ofWrite(change.current(), table.name(), added.files(), !replaced.isEmpty());
                        }));
        AtomicLong count =
                new AtomicLong(files.stream().mapToLong(DataFile::rowCount).sum());
        queries.run(query, TableSink.counting(load, count::addAndGet));
        return count.get();
    }

    private Query analyze(Relation query) {
        return scope.analyze(new Relation.With(definitions, query));
    }

    private Relation target(Table rows) {
        return aliased(scope.relationOf(rows), alias);
    }

    private static Relation.Aliased aliased(Relation rows, String name) {
        return new Relation.Aliased(rows, name, List.of(), Origin.UNKNOWN);
    }

    private static Relation union(Relation first, Relation second) {
        return new Relation.SetOperation(Relation.SetOperator.UNION, true, first, second, Origin.UNKNOWN);
    }
}
