package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.storage.catalog.Entry;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.TableDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The statements that change what the catalog has, and write no rows. A temporary view hides a table of its name. */
final class DefinitionCommands {
    private final CommandQueries queries;
    private final Catalog catalog;
    private final StatementScope scope;
    private final TemporaryViews views;

    DefinitionCommands(CommandQueries queries, TemporaryViews views) {
        this.queries = queries;
        this.views = views;
        catalog = queries.catalog();
        scope = queries.scope();
    }

    void createSchema(CatalogCommand.CreateSchema create) {
        catalog.update(change -> {
            if (!change.createSchema(create.name()) && !create.ifNotExists()) {
                throw new TroupeException(
                        ErrorCode.SCHEMA_ALREADY_EXISTS,
                        "The schema `" + create.name() + "` already exists. Drop it, or use IF NOT EXISTS.");
            }
        });
    }

    void dropSchema(CatalogCommand.DropSchema drop) {
        catalog.update(change -> {
            if (!drop.ifExists() || change.current().schemas().stream().anyMatch(drop.name()::equalsIgnoreCase)) {
                change.dropSchema(drop.name(), drop.cascade());
            }
        });
    }

    /** As in Spark, keys and properties are not copied. */
    void createTableLike(CatalogCommand.CreateTableLike create) {
        TableDefinition model = scope.stored(create.model()).definition();
        boolean managed = model.location() == null;
        TableDefinition copy = new TableDefinition(
                model.columns(),
                managed ? model.format() : TableDefinition.DEFAULT_FORMAT,
                null,
                managed ? model.options() : Map.of(),
                model.partitionColumns(),
                model.layout(),
                List.of(),
                Map.of());
        new TableCreation(queries, new CatalogCommand.CreateTable(create.name(), copy, null, create.mode()), _ -> {})
                .run();
    }

    void createView(CatalogCommand.CreateView create) {
        TableName name = scope.nameOf(create.name());
        scope.requireNoTemporaryView(create.query());
        // Parsed again, without parameters, just as each query that names the view will parse it.
        List<String> queryColumns = scope.analyze(StatementScope.query(create.sql(), scope.schema()))
                .schema()
                .names();
        if (scope.hasNamedView(name) && create.mode() == SaveMode.Overwrite) {
            throw new TroupeException(ErrorCode.INVALID_QUERY, "The view `" + name + "` would be defined by itself.");
        }
        Entry.View view = new Entry.View(
                create.sql(),
                scope.schema(),
                queryColumns,
                create.columns().isEmpty() ? queryColumns : create.columns());
        ColumnNames.requireDistinct(
                scope.analyze(StatementScope.relationOf(view)).schema().fields());
        catalog.update(change -> {
            if (create.mode() == SaveMode.Overwrite
                    && change.current().view(name).isPresent()) {
                change.drop(name, false);
            }
            if (create.mode() != SaveMode.Ignore || !change.current().has(name)) {
                change.createView(name, view);
            }
        });
    }

    /** As in Spark, this drops a view too. */
    void dropTable(CatalogCommand.DropTable drop) {
        if (!views.remove(drop.name())) {
            drop(drop.name(), false, drop.ifExists(), drop.cascade());
        }
    }

    void dropView(CatalogCommand.DropView drop) {
        if (!views.remove(drop.name())) {
            drop(drop.name(), true, drop.ifExists(), false);
        }
    }

    /** A new name without a schema stays in that of the old one. */
    void rename(CatalogCommand.Rename rename) {
        TableName name = scope.storedName(rename.name());
        catalog.update(change -> {
            if (!change.current().has(name)) {
                throw scope.notFound(rename.name());
            }
            change.rename(name, TableName.of(rename.newName(), name.schema()));
        });
    }

    void alter(CatalogCommand.Alter alter) {
        TableName name = scope.storedName(alter.table());
        KeyChecks checks = new KeyChecks(queries);
        catalog.update(change -> {
            change.alter(name, alter.change());
            if (alter.change() instanceof CatalogCommand.Alteration.AddKey) {
                checks.ofNewKey(change.current(), name);
            }
        });
    }

    private void drop(List<String> written, boolean onlyView, boolean ifExists, boolean cascade) {
        TableName name = scope.nameOf(written);
        catalog.update(change -> {
            if (!change.current().has(name)) {
                if (!ifExists) {
                    throw scope.notFound(written);
                }
            } else if (onlyView && change.current().view(name).isEmpty()) {
                String kind = change.current().materialization(name).isPresent() ? "materialized view" : "table";
                throw new TroupeException(
                        ErrorCode.INVALID_QUERY,
                        "`%s` is a %s. Use DROP %s.".formatted(name, kind, kind.toUpperCase(Locale.ROOT)));
            } else {
                change.drop(name, cascade);
            }
        });
    }
}
