package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.materialized.MaterializedView;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.catalog.CatalogSnapshot;
import dev.troupe.storage.catalog.Materialization;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.catalog.Transaction;
import dev.troupe.storage.table.TableVersion;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Creates, refreshes and drops materialized views, and finds those that a query may read in place of its tables. */
final class MaterializedViews {
    private final CommandQueries queries;
    private final StatementScope scope;

    MaterializedViews(CommandQueries queries) {
        this.queries = queries;
        scope = queries.scope();
    }

    /** The views that share a table with {@code query}, and whose rows are current in the catalog that it sees. */
    static List<MaterializedView> current(Query query, StatementScope scope) {
        List<TableVersion> read = baseTables(query);
        List<MaterializedView> views = new ArrayList<>();
        if (!read.isEmpty()) {
            scope.catalog().materializations().forEach((name, view) -> {
                if (view.mayServe(read)) {
                    definitionIfCurrent(view, scope)
                            .ifPresent(definition -> views.add(new MaterializedView(
                                    definition, scope.table(name.parts()).orElseThrow())));
                }
            });
        }
        return views;
    }

    void create(CatalogCommand.CreateMaterializedView create) {
        CatalogCommand.CreateTable table = create.table();
        TableName name = scope.nameOf(table.name());
        scope.requireNoTemporaryView(Objects.requireNonNull(table.query()));
        if (table.definition().location() != null) {
            throw new TroupeException(
                    ErrorCode.INVALID_TABLE_DEFINITION,
                    "A materialized view is kept in the warehouse, and has no LOCATION.");
        }
        if (table.mode() == SaveMode.Overwrite && scope.catalog().has(name)) {
            require(scope.catalog(), name);
        }
        fill(
                name,
                table.definition(),
                table.mode(),
                new Materialization.Text(create.sql(), scope.schema(), create.columns()));
    }

    void refresh(CatalogCommand.RefreshMaterializedView refresh) {
        StoredTable table = scope.stored(refresh.name());
        fill(
                table.name(),
                table.definition().withColumns(List.of()),
                SaveMode.Overwrite,
                require(scope.catalog(), table.name()).text());
    }

    void drop(CatalogCommand.DropMaterializedView drop) {
        TableName name = scope.nameOf(drop.name());
        queries.catalog().update(change -> {
            if (change.current().has(name)) {
                require(change.current(), name);
                change.drop(name, false);
            } else if (!drop.ifExists()) {
                throw scope.notFound(drop.name());
            }
        });
    }

    /** The scope has one snapshot of each table, so the fingerprint is that of the very rows that the view is made from. */
    private void fill(TableName name, TableDefinition definition, SaveMode mode, Materialization.Text text) {
        Relation relation = relationOf(text);
        Query query = scope.analyze(relation);
        Materialization filled = new Materialization(
                text, baseTables(query), MaterializedView.fingerprint(query).orElse(""));
        new TableCreation(queries, new CatalogCommand.CreateTable(name.parts(), definition, relation, mode), change -> {
                    requireSameHolder(name, change);
                    change.materialize(name, filled);
                })
                .run();
    }

    /** A view that was dropped meanwhile must not return, nor replace what has taken its name. */
    private void requireSameHolder(TableName name, Transaction change) {
        CatalogSnapshot seen = scope.catalog();
        CatalogSnapshot found = change.before();
        if (seen.has(name) != found.has(name)
                || !seen.table(name)
                        .map(StoredTable::version)
                        .equals(found.table(name).map(StoredTable::version))) {
            throw Transaction.conflict(change.current().require(name));
        }
    }

    private static Optional<Query> definitionIfCurrent(Materialization view, StatementScope scope) {
        try {
            Query definition = scope.analyze(relationOf(view.text()));
            return MaterializedView.fingerprint(definition)
                    .filter(view.fingerprint()::equals)
                    .map(_ -> definition);
        } catch (TroupeException _) {
            // One of its tables has changed or gone, which is no fault of the query at hand.
            return Optional.empty();
        }
    }

    private static Relation relationOf(Materialization.Text view) {
        Relation query = StatementScope.query(view.sql(), view.schema());
        return view.columns().isEmpty() ? query : new Relation.RenameAll(query, view.columns(), Origin.UNKNOWN);
    }

    private static List<TableVersion> baseTables(Query query) {
        return MaterializedView.baseTables(query).stream()
                .flatMap(table -> table.version().stream())
                .toList();
    }

    private static Materialization require(CatalogSnapshot catalog, TableName name) {
        return catalog.materialization(name)
                .orElseThrow(() ->
                        new TroupeException(ErrorCode.INVALID_QUERY, "`" + name + "` is not a materialized view."));
    }
}
